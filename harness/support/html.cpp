#include "support/html.hpp"

#include <openssl/evp.h>

#include "support/text.hpp"

namespace gauntlet::inline support {

std::string as_html_text(std::string_view text) {
  return replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;");
}

std::string base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  // It also writes a zero after the text, where the string has one already.
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

}  // namespace gauntlet::inline support
