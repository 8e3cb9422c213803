#include "compile/messages.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

constexpr std::pair<std::string_view, Severity> kSeverities[] = {
    {": error: ", Severity::error},     {": fatal error: ", Severity::error},
    {") Error: ", Severity::error},     {") Fatal: ", Severity::error},
    {": warning: ", Severity::warning}, {": note: ", Severity::note}};

// Removes a number and the separator before it from the end of `text`. Returns 0 if there is none.
std::size_t take_last_number(std::string_view& text, std::string_view separators) {
  const std::size_t at = text.find_last_not_of("0123456789");
  if (at == std::string_view::npos || !contains(separators, text.substr(at, 1))) return 0;
  const std::int64_t number = parse_integer(text.substr(at + 1)).value_or(0);
  if (number > 0) text.remove_suffix(text.size() - at);
  return static_cast<std::size_t>(number);
}

// Reads "a.c:3:7", "a.c:3" or "a.pas(3,7". It starts from the end, because a name may hold
// anything.
Place read_place(std::string_view text) {
  const std::size_t last = take_last_number(text, ":,(");
  const std::size_t first = take_last_number(text, ":(");
  if (last == 0) return {};
  return {std::string(text), first > 0 ? first : last, first > 0 ? last : 0};
}

Message read_line(std::string_view line) {
  Message message{.text = std::string(line)};
  std::size_t place_end = std::string_view::npos;
  std::size_t mark_size = 2;
  for (const auto& [mark, severity] : kSeverities) {
    if (line.find(mark) >= place_end) continue;
    place_end = line.find(mark);
    mark_size = mark.size();
    message.severity = severity;
  }
  if (message.severity == Severity::other) place_end = line.find(": ");
  message.place = read_place(line.substr(0, place_end));
  if (message.place.line == 0 || place_end == std::string_view::npos) return message;
  message.text = trim(line.substr(place_end + mark_size));
  // Go reports nothing but errors, and leaves the word out.
  if (message.place.file.ends_with(".go")) message.severity = Severity::error;
  return message;
}

}  // namespace

bool Message::says_any(std::initializer_list<std::string_view> signs) const {
  return std::ranges::any_of(signs, [&](std::string_view sign) { return contains(text, sign); });
}

std::vector<std::string> Message::quoted() const {
  std::string plain = text.substr(0, text.find("; did you mean"));
  for (const char* quote : {"‘", "’", "`"}) plain = replace_all(plain, quote, "'");
  const std::vector<std::string> pieces = split(plain, '\'');
  std::vector<std::string> found;
  for (std::size_t i = 1; i < pieces.size(); i += 2) found.push_back(pieces[i]);
  return found;
}

Messages parse_messages(std::string_view output) {
  Messages messages;
  Place waiting;  // Python and Node give the place on a line before the message.
  for (const std::string& line : split_lines(output)) {
    const std::string_view rest = trim(line);
    if (rest.starts_with("File \"")) {
      waiting = read_place(replace_all(rest.substr(6, rest.find(", in ") - 6), "\", line ", ":"));
    } else if (rest.starts_with("--> ") && !messages.empty() && messages.back().place.line == 0) {
      // Rust gives the place on the line after the message.
      messages.back().place = read_place(rest.substr(4));
      if (messages.back().text.starts_with("error")) messages.back().severity = Severity::error;
    } else if (!rest.empty() && !is_space(line.front())) {
      Message& message = messages.emplace_back(read_line(line));
      if (waiting.line == 0 && message.text == line) waiting = message.place;
      if (waiting.line == 0 || message.place.line > 0 || !contains(line, "Error: ")) continue;
      message = {std::exchange(waiting, {}), Severity::error, line};
    }
  }
  return messages;
}

std::string with_source_lines(
    std::string_view output,
    const std::function<std::optional<std::string>(const Place&)>& text_at) {
  std::string changed;
  Place place;
  bool is_replaced = false;
  for (const std::string& line : split_lines(output)) {
    const std::size_t bar = line.find(" |");
    const std::string_view margin = trim(std::string_view(line).substr(0, bar));
    const std::int64_t number = parse_integer(margin).value_or(0);
    if (bar != std::string::npos && margin.empty() && is_replaced) continue;
    std::optional<std::string> text;
    if (bar != std::string::npos && number > 0) {
      text = text_at({place.file, static_cast<std::size_t>(number)});
    } else if (!line.empty() && !is_space(line.front())) {
      place = read_line(line).place;
    }
    is_replaced = text.has_value();
    changed += (text ? line.substr(0, bar) + " | " + *text : line) + "\n";
  }
  return changed;
}

bool says_any(const Messages& messages, std::initializer_list<std::string_view> signs) {
  return std::ranges::any_of(messages, [&](const Message& one) { return one.says_any(signs); });
}

}  // namespace gauntlet::compile
