// Prints what commands have to say. Results go to standard output; progress and warnings go to
// standard error.
#pragma once

#include <cstddef>
#include <string_view>

#include "support/error.hpp"

namespace gauntlet::cli {

// A Progress function. It shows nothing for quick work. On a terminal it redraws one line, and
// elsewhere it prints a line now and then.
void show_progress(std::string_view activity, std::size_t done, std::size_t total);

// Prints text that is already safe to show.
void print(std::string_view text);
// These make the text printable themselves.
void print_news(std::string_view message);
void print_warning(const Diagnostic& warning);
void print_error(std::string_view message);

}  // namespace gauntlet::cli
