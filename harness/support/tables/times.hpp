// Reads and writes times, in the forms that teachers type and that each LMS writes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gauntlet::inline support {

using Instant = std::int64_t;  // seconds since 1970, in UTC

// A zone is an IANA name, "Asia/Shanghai", or an offset, "+08:00". Empty stands for UTC.
bool is_time_zone(const std::string& zone);

// Parses a date with a time of day. `zone` is used only if the text has no offset. It returns
// nothing for other text, and for a date such as 3/4/2026 that can be read in two ways.
std::optional<Instant> parse_time(std::string_view text, const std::string& zone);
// Returns the last second that the text covers: a date lasts all day, and 23:59 lasts to the end of
// its minute.
std::optional<Instant> parse_deadline(std::string_view text, const std::string& zone);
// The offset that the text ends with, as a zone.
std::optional<std::string> written_zone(std::string_view text);

// Formats a time like "2026-03-04 23:59:59 +08:00".
std::string format_time(Instant time, const std::string& zone);

}  // namespace gauntlet::inline support
