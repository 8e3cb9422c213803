// The main functions of a problem's programs. Each wraps a pure function in the judge's calling
// convention:
//
//   int main(int argc, char** argv) { return gauntlet::kit::run_generator(argc, argv, generate); }
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <gauntlet/arguments.hpp>
#include <gauntlet/random.hpp>
#include <gauntlet/reader.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::kit {

using Generator = std::string (*)(const Arguments& arguments, Random& random);
using Validator = void (*)(Reader& input, const Arguments& bounds);
using Shrinker = std::vector<std::string> (*)(Reader& input, const Arguments& bounds);
using Picture = std::string (*)(Reader& input);

inline constexpr int exit_valid = 42;
inline constexpr int exit_invalid = 43;

namespace detail {

inline std::string read_standard_input() {
  std::string text;
  std::array<char, 16384> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), stdin)) {
    text.append(buffer.data(), count);
  }
  if (std::ferror(stdin) != 0) {
    throw std::runtime_error("cannot read standard input");
  }
  return text;
}

inline void write_standard_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write standard output");
  }
}

inline int complain(const std::exception& error, int exit_code) {
  (void)std::fputs(error.what(), stderr);
  (void)std::fputc('\n', stderr);
  return exit_code;
}

// Runs work(arguments), which returns the exit code, and turns exceptions into messages.
template <typename Work>
int run(int argc, char** argv, Work work) {
  try {
    return work(Arguments(std::vector<std::string_view>(argv + 1, argv + argc)));
  } catch (const InvalidInput& error) {
    return complain(error, exit_invalid);
  } catch (const std::exception& error) {
    return complain(error, 1);
  }
}

}  // namespace detail

inline int run_generator(int argc, char** argv, Generator generate) {
  return detail::run(argc, argv, [&](const Arguments& arguments) {
    Random random(static_cast<std::uint64_t>(arguments.integer("seed")));
    detail::write_standard_output(generate(arguments, random));
    return 0;
  });
}

// Input that `validate` leaves unread is invalid.
inline int run_validator(int argc, char** argv, Validator validate) {
  return detail::run(argc, argv, [&](const Arguments& bounds) {
    const std::string text = detail::read_standard_input();
    Reader input(text);
    validate(input, bounds);
    input.end();
    return exit_valid;
  });
}

inline int run_shrinker(int argc, char** argv, Shrinker shrink) {
  return detail::run(argc, argv, [&](const Arguments& bounds) {
    const std::string text = detail::read_standard_input();
    Reader input(text);
    std::string candidates;
    for (const std::string& candidate : shrink(input, bounds)) {
      candidates.append(candidate).push_back('\0');
    }
    detail::write_standard_output(candidates);
    return 0;
  });
}

inline int run_picture(int argc, char** argv, Picture draw) {
  return detail::run(argc, argv, [&](const Arguments&) {
    const std::string text = detail::read_standard_input();
    Reader input(text);
    detail::write_standard_output(draw(input));
    return 0;
  });
}

// For shrinkers: adds a candidate unless the list has it, as each one costs the judge several runs.
inline void offer(std::vector<std::string>& candidates, const std::string& candidate) {
  for (const std::string& known : candidates) {
    if (known == candidate) {
      return;
    }
  }
  candidates.push_back(candidate);
}

}  // namespace gauntlet::kit
