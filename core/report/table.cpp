#include <algorithm>
#include <functional>
#include <set>

#include "core/report/document.hpp"

namespace gpubench {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::string_view gap = "  ";
constexpr std::size_t note_indent = 4;

bool starts_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_letter));
}

/// Takes from `text` what fits in `width`, up to a space where there is one.
std::string_view take_line(std::string_view& text, std::size_t width) {
  std::size_t end = 0;
  for (std::size_t letters = 0; end < text.size(); ++end) {
    if (starts_letter(text[end]) && letters++ == width) break;
  }
  const std::size_t space = end < text.size() ? text.rfind(' ', end) : std::string_view::npos;
  const bool at_space = space != std::string_view::npos && space > 0;
  const std::string_view line = text.substr(0, at_space ? space : end);
  text.remove_prefix(line.size() + (at_space ? 1 : 0));
  return line;
}

/// `lead` starts the first line, and the others are indented as far.
std::string paragraph(std::string lead, std::string_view words) {
  const std::string shown = printable(words);
  const std::size_t indent = std::min(width_of(lead), page_width / 2);
  std::string text;
  for (std::string_view rest = shown; !rest.empty(); lead.assign(indent, ' ')) {
    text += lead + std::string(take_line(rest, page_width - indent)) + '\n';
  }
  return text;
}

using Texts = std::vector<std::string>;

struct Layout {
  std::vector<std::size_t> widths;
  std::string_view between = gap;

  [[nodiscard]] bool fits() const {
    return std::ranges::fold_left(widths, between.size() * widths.size(), std::plus{}) <=
           page_width + between.size();
  }
};

/// Until the table fits: closes the gaps, then narrows the widest column of words.
Layout fit(const Sheet& sheet, const std::vector<Texts>& rows) {
  Layout layout{std::vector<std::size_t>(sheet.headings.size())};
  std::vector<std::size_t>& widths = layout.widths;
  for (const Texts& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(width_of(row[i]), page_width));
    }
  }
  if (!layout.fits()) layout.between = " ";
  const auto slack = [&](std::size_t i) {
    return sheet.headings[i].show != nullptr ? 0 : widths[i];
  };
  while (!layout.fits()) {
    std::size_t widest = 0;
    for (std::size_t i = 0; i < widths.size(); ++i) widest = slack(i) > slack(widest) ? i : widest;
    if (slack(widest) <= 4) break;
    --widths[widest];
  }
  return layout;
}

/// More than one line where a cell is wider than its column.
Texts lay_out(const Sheet& sheet, const Texts& cells, const Layout& layout) {
  std::vector<std::string_view> rest(cells.begin(), cells.end());
  Texts lines;
  while (lines.empty() || !std::ranges::all_of(rest, &std::string_view::empty)) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < rest.size(); ++i) {
      const std::string part(take_line(rest[i], layout.widths[i]));
      const std::string padding(layout.widths[i] - width_of(part), ' ');
      line += sheet.headings[i].show != nullptr ? padding + part : part + padding;
      line += layout.between;
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

/// A note that several rows share is given once, beneath the table. A failure keeps its own.
class Footnotes {
 public:
  explicit Footnotes(const Sheet& sheet) {
    for (const Line& line : sheet.lines) {
      for (const std::string& note : line.notes) uses_[note] += line.grade < Grade::failed ? 1 : 0;
    }
  }

  /// Empty for a note that stays with its row.
  std::string mark(const Line& line, const std::string& note) {
    if (line.grade >= Grade::failed || uses_.at(note) < 2) return "";
    const auto [entry, fresh] = marks_.emplace(note, '[' + std::to_string(marks_.size() + 1) + ']');
    if (fresh) text_ += paragraph(entry->second + ' ', note);
    return entry->second;
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::map<std::string, int> uses_;
  std::map<std::string, std::string> marks_;
  std::string text_;
};

std::string row_text(const Line& line, Texts laid, Footnotes& footnotes) {
  const std::string indent(note_indent, ' ');
  std::string marks;
  std::string beneath;
  for (const std::string& note : line.notes) {
    const bool room = width_of(laid[0] + marks + "  [1]") <= page_width;
    const std::string mark = room ? footnotes.mark(line, note) : "";
    marks += mark;
    if (mark.empty()) beneath += paragraph(indent, note);
  }
  std::string left_over;
  for (const std::string& words : {marks, printable(join(line.remarks, ", "))}) {
    if (const std::string longer = join({laid[0], words}, gap); width_of(longer) <= page_width) {
      laid[0] = longer;
    } else {
      left_over = join({left_over, words}, gap);
    }
  }
  if (line.command) beneath += indent + "reproduce: " + printable(*line.command) + '\n';
  return join(laid, "\n") + '\n' + paragraph(indent, left_over) + beneath;
}

std::string table_of(const Sheet& sheet) {
  std::vector<Texts> rows(1);
  for (const Heading& heading : sheet.headings) rows[0].emplace_back(heading.name);
  for (const Line& line : sheet.lines) {
    Texts& row = rows.emplace_back();
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      row.push_back(printable(text_of(line.cells[i], sheet.headings[i])));
    }
  }
  const Layout layout = fit(sheet, rows);
  Footnotes footnotes(sheet);
  std::string text = join(lay_out(sheet, rows[0], layout), "\n") + '\n';
  // Blank lines help where groups are the rule, and scatter a table where they are not.
  std::set<std::size_t> groups;
  for (const Line& line : sheet.lines) groups.insert(line.group);
  const bool spaced = sheet.lines.size() >= 3 * groups.size();
  for (std::size_t i = 0; i < sheet.lines.size(); ++i) {
    if (spaced && i > 0 && sheet.lines[i].group != sheet.lines[i - 1].group) text += '\n';
    text += row_text(sheet.lines[i], lay_out(sheet, rows[i + 1], layout), footnotes);
  }
  return text + (spaced && !footnotes.text().empty() ? "\n" : "") + footnotes.text();
}

}  // namespace

std::string to_table(const Document& document) {
  std::size_t name_width = 0;
  for (const auto& entry : document.legend) {
    name_width = std::max(name_width, width_of(printable(entry.first)));
  }
  Texts blocks(1);
  for (const auto& [name, meaning] : document.legend) {
    const std::string lead = printable(name);
    blocks[0] +=
        paragraph(lead + std::string(name_width - width_of(lead) + gap.size(), ' '), meaning);
  }
  for (const Sheet& sheet : document.sheets) {
    if (!sheet.lines.empty()) blocks.push_back(table_of(sheet));
  }
  std::string& ending = blocks.emplace_back();
  for (const std::string& note : document.notes) ending += paragraph("", note);
  for (const std::string& failure : document.failures) ending += paragraph("FAILED: ", failure);
  return join(blocks, "\n");
}

}  // namespace gpubench
