// Text and bytes in the forms in which a page can hold them.
#pragma once

#include <string>
#include <string_view>

namespace gauntlet::inline support {

// HTML that shows the same text. This is enough between tags, but not in an attribute.
std::string as_html_text(std::string_view text);
std::string base64(std::string_view bytes);

}  // namespace gauntlet::inline support
