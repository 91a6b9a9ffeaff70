#pragma once

#include "core/plan/plan.hpp"

namespace gpubench {

using Cases = std::vector<Case>;

/// Remembers why the first senseless pairing of a plan is one.
class LeftOut {
 public:
  /// Says whether the pairing is still to be reported, which it is where both sides were named.
  bool note(const std::string& reason, bool both_named) {
    if (!first_) first_ = reason;
    return both_named;
  }
  [[nodiscard]] const std::optional<std::string>& first() const { return first_; }

 private:
  std::optional<std::string> first_;
};

/// Replaces each case by one for each of its values.
template <class Member, class ValuesOf>
void vary_by(Cases& cases, Member Case::* member, const ValuesOf& values_of) {
  Cases varied;
  for (const Case& job : cases) {
    for (const auto& value : values_of(job)) varied.emplace_back(job).*member = value;
    limit_cases(varied.size());
  }
  cases = std::move(varied);
}

/// Without values, the cases stay as they are.
template <class Member, class T>
void vary(Cases& cases, Member Case::* member, const std::vector<T>& values) {
  if (values.empty()) return;
  vary_by(cases, member, [&](const Case&) -> const auto& { return values; });
}

/// The product of the lists that bear on one op: its cases, before an implementation is chosen.
Cases work_for(const Request& request, const Api& api, const Device& device, const Op& op,
               LeftOut& left_out);

/// Why an op or an implementation cannot take a type.
std::string lacks_type(std::string_view subject, TypeSet types, Type type);

}  // namespace gpubench
