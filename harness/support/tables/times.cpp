#include "support/tables/times.hpp"

#include <cctz/time_zone.h>

#include <array>
#include <chrono>
#include <utility>
#include <vector>

#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

constexpr std::size_t kLongestTime = 100;

// Parses an offset such as "+08:00", "+0800" or "+8" into seconds.
std::optional<std::int64_t> parse_offset(std::string_view text) {
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  const std::string digits = replace_all(text.substr(1), ":", "");
  if (digits.empty() || digits.size() > 4 || !std::ranges::all_of(digits, is_digit)) {
    return std::nullopt;
  }
  const std::int64_t clock = std::stoi(digits) * (digits.size() <= 2 ? 100L : 1L);
  if (clock > 1400 || clock % 100 > 59) return std::nullopt;
  return (clock / 100 * 3600 + clock % 100 * 60) * (text.starts_with('-') ? -1 : 1);
}

std::optional<cctz::time_zone> load_zone(const std::string& name) {
  if (name.empty()) return cctz::utc_time_zone();
  if (const auto offset = parse_offset(name)) {
    return cctz::fixed_time_zone(std::chrono::seconds(*offset));
  }
  // A grade must not depend on the machine's own zone, and cctz would take any path.
  const bool plain = name != "localtime" && !name.starts_with('/') && !contains(name, ".");
  cctz::time_zone zone;
  return plain && cctz::load_time_zone(name, &zone) ? std::optional(zone) : std::nullopt;
}

// Takes "Z", "UTC", "+08:00" or "UTC+8" off the end of lower-case text.
std::optional<std::string> take_zone(std::string& text) {
  std::optional<std::string> zone;
  const std::size_t sign = text.find_last_of("+-");
  const bool after_clock = sign != std::string::npos && text.find(':') < sign;
  if (after_clock && parse_offset(text.substr(sign))) {
    zone = text.substr(sign);
    text = trim(text.substr(0, sign));
  }
  for (const std::string_view name : {"z", "utc", "gmt"}) {
    if (!text.ends_with(name)) continue;
    text.resize(text.size() - name.size());
    return zone.value_or("+00:00");
  }
  return zone;
}

struct TimePieces {
  std::vector<std::string> numbers;
  int month = 0;                  // where it is spelled out
  std::optional<bool> afternoon;  // on a 12-hour clock
  bool dotted = false;            // 4.3.2026 always has the day first
};

// Whether the word is one of these names, or at least three letters of its start.
bool is_short_for(const std::string& word, std::string_view names) {
  return word.size() >= 3 && contains(" " + std::string(names), " " + word);
}

// Returns false for an unknown word that might change the meaning, such as "EST". The names are
// English, French, German, Spanish, Portuguese, Italian and Dutch, without accents.
bool take_word(const std::string& word, TimePieces& pieces) {
  constexpr auto kMonths = std::to_array<std::string_view>({
      "january janvier janner enero janeiro gennaio januari",
      "february fevrier febrero fevereiro febbraio februari",
      "march mars marzo marco maart mrt",
      "april avril abril aprile",
      "mayo maio maggio mei",
      "june juin junio junho giugno",
      "july juillet julio julho luglio",
      "augustus aout agosto",
      "september septembre septiembre setembro settembre",
      "october octobre oktober octubre outubro ottobre",
      "november novembre noviembre novembro",
      "december decembre dezember diciembre dezembro dicembre",
  });
  constexpr std::string_view kDays =
      "monday tuesday wednesday thursday friday saturday sunday "
      "lundi mardi mercredi jeudi vendredi samedi dimanche "
      "montag dienstag mittwoch donnerstag freitag samstag sonntag "
      "lunes martes miercoles jueves viernes sabado domingo "
      "segunda terca quarta quinta sexta feira "
      "lunedi martedi mercoledi giovedi venerdi sabato domenica "
      "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag";
  static const std::vector<std::string> links = {"am", "pm", "t",  "at", "st", "nd",
                                                 "rd", "th", "de", "h",  "uhr"};
  const auto is_month = [&](std::string_view names) { return is_short_for(word, names); };
  if (std::ranges::count_if(kMonths, is_month) == 1) {
    pieces.month = static_cast<int>(std::ranges::find_if(kMonths, is_month) - kMonths.begin()) + 1;
    return true;
  }
  if (word == "am" || word == "pm") pieces.afternoon = word == "pm";
  return has(links, word) || is_short_for(word, kDays);
}

// Takes the accents off the names of months and days, and the dots out of "p.m.".
std::string in_plain_letters(std::string text) {
  for (const std::string accented : {"á", "ä", "ç", "é", "ì", "û"}) {
    text = replace_all(text, accented, fold_to_letters(accented));
  }
  for (const std::string half : {"a", "p"}) {
    text = replace_all(replace_all(text, half + ". m.", half + "m"), half + ".m.", half + "m");
  }
  return text;
}

// A Chinese numeral that is neither a month nor a weekday is left in the text, so the time is
// refused.
std::string without_chinese(std::string text) {
  text = replace_all(replace_all(text, "上午", " am "), "下午", " pm ");
  for (const std::string prefix : {"星期", "周", "週", "("}) {
    for (const char* day : {"一", "二", "三", "四", "五", "六", "天", "日"}) {
      text = replace_all(text, prefix + day, " ");
    }
  }
  constexpr auto kMonths = std::to_array<std::string_view>(
      {"一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"});
  for (std::size_t month = kMonths.size(); month > 0; --month) {
    text = replace_all(text, std::string(kMonths[month - 1]) + "月",
                       " " + std::to_string(month) + " ");
  }
  for (const char* unit : {"年", "月", "日", "时", "時", "分", "秒"}) {
    text = replace_all(text, unit, " ");
  }
  return text;
}

std::optional<TimePieces> split_time(std::string_view text) {
  TimePieces pieces;
  while (!text.empty()) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    const auto word = text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    if (!digits.empty()) {
      pieces.numbers.emplace_back(digits.substr(0, 9));
    } else if (!word.empty()) {
      if (!take_word(std::string(word), pieces)) return std::nullopt;
    } else if (!contains(" ,-/.:_()", text.substr(0, 1))) {
      return std::nullopt;
    } else if (text.front() == '.' && pieces.numbers.size() == 1) {
      pieces.dotted = true;
    }
    text.remove_prefix(std::max({digits.size(), word.size(), std::size_t{1}}));
  }
  return pieces;
}

// Takes the date's numbers off the front.
std::optional<cctz::civil_day> take_date(TimePieces& pieces) {
  std::vector<std::string>& numbers = pieces.numbers;
  const bool spelled = pieces.month != 0;
  if (spelled && !numbers.empty()) {
    numbers.insert(numbers.begin() + 1, std::to_string(pieces.month));
  }
  if (numbers.size() < 3) return std::nullopt;
  int year = std::stoi(numbers[0]);
  int month = std::stoi(numbers[1]);
  int day = std::stoi(numbers[2]);
  if (numbers[0].size() != 4) {
    std::swap(year, day);
    const bool day_first = spelled || pieces.dotted || day > 12 || day == month;
    if (!day_first && month <= 12) return std::nullopt;
    if (!day_first) std::swap(day, month);
  }
  numbers.erase(numbers.begin(), numbers.begin() + 3);
  const cctz::civil_day date(year, month, day);
  const bool exists = year >= 1970 && year <= 9999 && date.month() == month && date.day() == day;
  return exists ? std::optional(date) : std::nullopt;
}

// The seconds of a day that a clock reading covers.
struct ClockSpan {
  int first = 0;
  int length = 0;
};
constexpr int kWholeDay = 86400;

std::optional<ClockSpan> read_clock(const TimePieces& pieces) {
  std::vector<int> clock;
  clock.reserve(pieces.numbers.size() + 1);
  for (const std::string& number : pieces.numbers) clock.push_back(std::stoi(number));
  if (clock.empty()) return ClockSpan{0, kWholeDay};
  if (clock.size() == 1) {
    // Brightspace writes 9:08 as 908.
    const bool packed = pieces.numbers[0].size() > 2;
    if (!packed && !pieces.afternoon) return std::nullopt;
    clock = packed ? std::vector{clock[0] / 100, clock[0] % 100} : std::vector{clock[0], 0};
  }
  const bool has_seconds = clock.size() > 2;
  const int seconds = has_seconds ? clock[2] : 0;
  if (clock.size() > 4 || clock[0] > (pieces.afternoon ? 12 : 24) || clock[1] > 59 ||
      seconds > 59) {
    return std::nullopt;
  }
  const int hour = pieces.afternoon ? clock[0] % 12 + (*pieces.afternoon ? 12 : 0) : clock[0];
  const int first = hour * 3600 + clock[1] * 60 + seconds;
  if (first > kWholeDay) return std::nullopt;
  return ClockSpan{first, has_seconds ? 1 : 60};
}

std::optional<Instant> read_instant(std::string_view written, const std::string& zone_name,
                                    bool as_deadline) {
  if (written.size() > kLongestTime) return std::nullopt;
  std::string text(trim(with_ascii_digits(fold(written))));
  const auto zone = load_zone(take_zone(text).value_or(zone_name));
  auto pieces = split_time(in_plain_letters(without_chinese(text)));
  if (!zone || !pieces) return std::nullopt;
  const auto date = take_date(*pieces);
  const auto clock = date ? read_clock(*pieces) : std::nullopt;
  if (!date || !clock || (clock->length == kWholeDay && !as_deadline)) return std::nullopt;

  const int second = clock->first + (as_deadline ? clock->length - 1 : 0);
  const auto found = zone->lookup(cctz::civil_second(*date) + second);
  // When clocks go back, an hour happens twice. The reading that is better for the student is used.
  const auto instant =
      as_deadline ? std::max(found.pre, found.post) : std::min(found.pre, found.post);
  return instant.time_since_epoch().count();
}

}  // namespace

bool is_time_zone(const std::string& zone) { return load_zone(zone).has_value(); }

std::optional<Instant> parse_time(std::string_view text, const std::string& zone) {
  return read_instant(text, zone, false);
}

std::optional<Instant> parse_deadline(std::string_view text, const std::string& zone) {
  return read_instant(text, zone, true);
}

std::optional<std::string> written_zone(std::string_view text) {
  std::string folded(trim(fold(text)));
  return take_zone(folded);
}

std::string format_time(Instant time, const std::string& zone) {
  const cctz::time_point<cctz::seconds> point{cctz::seconds(time)};
  return cctz::format("%Y-%m-%d %H:%M:%S %Ez", point,
                      load_zone(zone).value_or(cctz::utc_time_zone()));
}

}  // namespace gauntlet::inline support
