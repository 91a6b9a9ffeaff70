#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>

#include "core/report/document.hpp"
#include "core/report/json.hpp"

namespace gpubench {
namespace {

bool is_one_of(char letter, std::string_view letters) { return letters.contains(letter); }

std::string markdown_text(std::string_view text) {
  std::string escaped;
  char before = ' ';
  for (const char letter : printable(text)) {
    // An underscore inside a word, as in max_element, starts no emphasis.
    const bool inert = letter == '_' && before >= 'a' && before <= 'z';
    if (letter == '<') {
      escaped += "&lt;";
    } else {
      if (!inert && is_one_of(letter, "\\`*_[]>|&~$#")) escaped += '\\';
      escaped += letter;
    }
    before = letter;
  }
  return escaped;
}

std::string markdown_table(const Sheet& sheet) {
  const bool noted =
      std::ranges::any_of(sheet.lines, [](const Line& line) { return !notes_of(line).empty(); });
  std::string text = "|";
  std::string rule = "|";
  for (const Heading& heading : sheet.headings) {
    text += fmt::format(" {} |", heading.name);
    rule += heading.show != nullptr ? "--:|" : "---|";
  }
  text += noted ? " notes |\n" + rule + "---|\n" : '\n' + rule + '\n';
  for (const Line& line : sheet.lines) {
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      text += "| " + markdown_text(text_of(line.cells[i], sheet.headings[i])) + ' ';
    }
    text += noted ? "| " + markdown_text(notes_of(line)) + " |\n" : "|\n";
  }
  return text;
}

std::string csv_field(const Cell& cell, const Heading& heading) {
  std::string text = printable(text_of(cell, heading));
  // A spreadsheet would run it as a formula, unless it is a number.
  const std::size_t first = text.find_first_not_of(' ');
  double number = 0;
  const char* end = text.data() + text.size();
  if (first != std::string::npos && is_one_of(text[first], "=+-@") &&
      (std::from_chars(text.data(), end, number).ptr != end || !std::isfinite(number))) {
    text.insert(0, "'");
  }
  if (text.find_first_of("\",;") == std::string::npos) return text;
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

std::string junit_case(const Line& line, std::span<const Heading> headings) {
  constexpr std::array<std::string_view, 4> elements{"", "skipped", "failure", "error"};
  std::string text =
      fmt::format("<testcase classname=\"gpubench\" name=\"{}\">\n", markup(line.name));
  if (line.grade != Grade::passed) {
    text += fmt::format("  <{} message=\"{}\"/>\n",
                        elements.at(static_cast<std::size_t>(line.grade)), markup(notes_of(line)));
  }
  text += "  <system-out>";
  for (std::size_t i = 0; i < line.cells.size(); ++i) {
    const std::string value = markup(text_of(line.cells[i], headings[i]));
    if (!value.empty()) text += fmt::format("{}={}\n", headings[i].name, value);
  }
  return text + "</system-out>\n</testcase>\n";
}

std::string json_list(std::vector<std::string> texts) {
  for (std::string& text : texts) text = json_string(text);
  return '[' + join(texts, ", ") + ']';
}

}  // namespace

std::string to_markdown(const Document& document) {
  std::vector<std::string> blocks(1);
  for (const auto& [name, meaning] : document.legend) {
    blocks[0] += fmt::format("- **{}**: {}\n", markdown_text(name), markdown_text(meaning));
  }
  for (const Sheet& sheet : document.sheets) {
    if (!sheet.lines.empty()) blocks.push_back(markdown_table(sheet));
  }
  for (const std::string& note : document.notes) blocks.push_back(markdown_text(note) + '\n');
  for (const std::string& failure : document.failures) {
    blocks.push_back("**Failed:** " + markdown_text(failure) + '\n');
  }
  return join(blocks, "\n");
}

std::string to_csv(const Document& document) {
  const Sheet& sheet = document.sheets.at(0);
  std::string text;
  for (const Heading& heading : sheet.headings) text += fmt::format("{},", heading.name);
  text.back() = '\n';
  for (const Line& line : sheet.lines) {
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      text += csv_field(line.cells[i], sheet.headings[i]) + ',';
    }
    text.back() = '\n';
  }
  return text;
}

std::string to_junit(const Document& document) {
  const Sheet& sheet = document.sheets.at(0);
  std::map<Grade, std::size_t> counts;
  std::string cases;
  const auto add = [&](const Line& line) {
    ++counts[line.grade];
    cases += junit_case(line, sheet.headings);
  };
  for (const Line& line : sheet.lines) add(line);
  // Some failures belong to no row, and a report must not look green for that.
  const bool gate_failed =
      !document.failures.empty() && counts[Grade::failed] + counts[Grade::broken] == 0;
  if (gate_failed) add({.name = "gate", .grade = Grade::failed, .notes = document.failures});
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}">
{}</testsuite>
</testsuites>
)",
                     markup(document.title), sheet.lines.size() + (gate_failed ? 1 : 0),
                     counts[Grade::failed], counts[Grade::broken], counts[Grade::skipped], cases);
}

std::string json_members(const Line& line, std::span<const Heading> headings) {
  std::vector<std::string> members;
  for (std::size_t i = 0; i < line.cells.size(); ++i) {
    const auto* number = std::get_if<double>(&line.cells[i]);
    std::string value = text_of(line.cells[i], headings[i]);
    if (number == nullptr || !std::isfinite(*number)) {
      value = value.empty() ? "null" : json_string(value);
    }
    members.push_back(fmt::format("\"{}\": {}", headings[i].name, value));
  }
  return join(members, ", ");
}

std::string to_json(const Document& document) {
  const Sheet& sheet = document.sheets.at(0);
  std::vector<std::string> rows;
  rows.reserve(sheet.lines.size());
  for (const Line& line : sheet.lines)
    rows.push_back('{' + json_members(line, sheet.headings) + '}');
  return fmt::format("{{\"notes\": {},\n\"failures\": {},\n\"rows\": [\n{}\n]}}\n",
                     json_list(document.notes), json_list(document.failures), join(rows, ",\n"));
}

}  // namespace gpubench
