#include "judge/evidence/memory_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "exec/sandbox/visibility.hpp"

namespace gauntlet::judge {
namespace {

// The library's functions whose caller has to free, or to close, what they return.
constexpr std::array kAllocatingFunctions = {"strdup",   "strndup",  "wcsdup",
                                             "getline",  "getdelim", "asprintf",
                                             "realpath", "getcwd",   "scandir"};
constexpr std::array kOpeningFunctions = {"fopen", "fdopen", "tmpfile", "opendir"};

bool is_in_library(const StackFrame& frame) {
  // Templates, such as std::vector, are compiled into the program from the system's headers.
  const fs::path source = fs::path(frame.folder) / frame.file;
  return exec::is_system_path(frame.object) || exec::is_system_path(source.lexically_normal());
}

// The student's name for the file of this frame; empty if it is somebody else's.
std::string students_file(const StackFrame& frame, const compile::Assembly& assembly) {
  if (frame.file.empty() || is_in_library(frame)) return "";
  const fs::path path = (fs::path(frame.folder) / frame.file).lexically_normal();
  std::string found;
  for (const auto& [name, bytes] : assembly.own.files) {
    if (fs::path(name).filename() != path.filename()) continue;
    if (found.empty() || path.native().ends_with('/' + name)) found = name;
  }
  return found;
}

// "list.c:12", for the innermost call that is the student's; empty if none is.
std::string students_line(const CallStack& stack, const compile::Assembly& assembly) {
  for (const StackFrame& frame : stack.frames) {
    const std::string file = students_file(frame, assembly);
    if (!file.empty()) return fmt::format("{}:{}", file, frame.line);
  }
  return "";
}

// Whether the program's own code called one of these. The library's names for them are longer, as
// in __fopen_internal.
bool comes_from(const CallStack& stack, const auto& functions) {
  const auto own = std::ranges::find_if_not(stack.frames, is_in_library);
  return own != stack.frames.begin() && std::ranges::any_of(functions, [&](const char* name) {
           return contains(std::prev(own)->function, name) &&
                  !contains(std::prev(own)->function, "::");
         });
}

std::string what_happened(const MemoryFault& fault) {
  const std::string& caption = fault.stacks.front().caption;
  if (fault.kind == "InvalidRead" || fault.kind == "InvalidWrite") return lowercase(caption);
  if (fault.kind == "InvalidFree") return "a free or delete of memory that is not allocated";
  if (fault.kind == "MismatchedFree") {
    return "the wrong one of free, delete and delete[] for this memory";
  }
  if (fault.kind.starts_with("Uninit") || contains(caption, "uninitialised")) {
    return "a value is used before it is set";
  }
  if (fault.kind == "Overlap") return "a copy between places that overlap";
  return "an invalid use of memory";
}

// What a further stack of a fault shows, up to the place.
std::string what_came_before(const std::string& caption) {
  if (contains(caption, "free'd")) return "the memory was freed at";
  if (contains(caption, "stack allocation")) return "it is a variable of the function at";
  const std::size_t size = caption.find(" bytes ");
  const std::size_t end = caption.rfind(" alloc'd");
  if (size == std::string::npos || end == std::string::npos || end < size ||
      contains(caption, " inside ")) {
    return "the memory was allocated at";
  }
  const std::size_t start = caption.rfind(' ', end - 1) + 1;
  return fmt::format("it is {} the {} bytes allocated at",
                     contains(caption, " before ") ? "before" : "past the end of",
                     caption.substr(start, end - start));
}

std::string describe_access(const MemoryFault& fault, const compile::Assembly& assembly) {
  const std::string line = students_line(fault.stacks.front(), assembly);
  std::string text = line.empty() ? what_happened(fault) + ", in the problem's own code"
                                  : line + ": " + what_happened(fault);
  for (std::size_t i = 1; i < fault.stacks.size(); ++i) {
    const std::string earlier = students_line(fault.stacks[i], assembly);
    if (!earlier.empty()) text += "; " + what_came_before(fault.stacks[i].caption) + " " + earlier;
  }
  return text;
}

std::string describe_leak(const std::string& line, bool is_file, std::int64_t bytes) {
  const std::string amount = plural(static_cast<std::size_t>(bytes), "byte");
  if (line.empty()) return "memory that the problem's code gave to yours is never freed";
  if (is_file) return line + ": the file that is opened here is never closed";
  return fmt::format("{}: memory that is allocated here is never freed ({})", line, amount);
}

}  // namespace

bool is_real_fault(const MemoryFault& fault) {
  if (fault.kind != "Leak_StillReachable" && fault.kind != "Leak_PossiblyLost") return true;
  const CallStack& stack = fault.stacks.front();
  const bool is_direct = stack.frames.size() > 1 && !is_in_library(stack.frames[1]);
  return is_direct || comes_from(stack, kAllocatingFunctions) ||
         comes_from(stack, kOpeningFunctions);
}

Blame blame_for(const MemoryFault& fault, const compile::Assembly& assembly) {
  if (std::ranges::all_of(fault.stacks, [&](const CallStack& stack) {
        return students_line(stack, assembly).empty();
      })) {
    return Blame::likely_teacher;
  }
  const std::vector<StackFrame>& frames = fault.stacks.front().frames;
  const auto caller = std::ranges::find_if_not(frames, is_in_library);
  if (!fault.is_leak() || caller == frames.end() || !students_file(*caller, assembly).empty()) {
    return Blame::student;
  }
  // The student called a function of the teacher's, which may have kept the memory for itself.
  return fault.kind == "Leak_StillReachable" ? Blame::likely_teacher : Blame::likely_student;
}

std::string signature_of(const MemoryFault& fault, const compile::Assembly& assembly) {
  std::string text = fault.is_leak() ? "leak" : fault.kind;
  for (const StackFrame& frame : fault.stacks.front().frames) {
    if (!students_file(frame, assembly).empty()) break;
    text += fmt::format(" {}:{}", frame.function, frame.line);
  }
  return text;
}

std::string describe_faults(const std::vector<MemoryFault>& faults,
                            const compile::Assembly& assembly) {
  constexpr std::size_t kMostLines = 5;
  std::vector<std::string> lines;
  std::map<std::pair<std::string, bool>, std::int64_t> leaked;  // by line, and whether it is a file
  for (const MemoryFault& fault : faults) {
    const CallStack& stack = fault.stacks.front();
    if (fault.is_leak()) {
      leaked[{students_line(stack, assembly), comes_from(stack, kOpeningFunctions)}] +=
          fault.leaked_bytes;
    } else if (std::string line = describe_access(fault, assembly); !has(lines, line)) {
      lines.push_back(std::move(line));
    }
  }
  for (const auto& [place, bytes] : leaked) {
    lines.push_back(describe_leak(place.first, place.second, bytes));
  }
  if (lines.size() > kMostLines) {
    const std::size_t more = lines.size() - kMostLines;
    lines.resize(kMostLines);
    lines.push_back(fmt::format("and {} more", more));
  }
  return join(lines, "\n");
}

}  // namespace gauntlet::judge
