// The locale that libarchive needs.
#pragma once

#include <clocale>

namespace gauntlet::inline support {

// Switches the thread to a UTF-8 locale for as long as it lives. libarchive converts names to and
// from the thread's locale, and under "C" loses all but ASCII.
class Utf8Locale {
 public:
  Utf8Locale() : utf8_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)) {
    if (utf8_ == nullptr) utf8_ = ::newlocale(LC_CTYPE_MASK, "", nullptr);
    previous_ = ::uselocale(utf8_);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    ::uselocale(previous_);
    if (utf8_ != nullptr) ::freelocale(utf8_);
  }

 private:
  locale_t utf8_;
  locale_t previous_ = nullptr;
};

}  // namespace gauntlet::inline support
