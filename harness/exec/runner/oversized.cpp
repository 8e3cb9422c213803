#include "exec/runner/oversized.hpp"

#include <elf.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <algorithm>

#include "exec/runner/system.hpp"

namespace gauntlet::exec {

std::optional<std::uint64_t> largest_memory_request() {
  struct sysinfo system{};
  rlim_t largest = RLIM_INFINITY;
  if (!peek("/proc/sys/vm/overcommit_memory").starts_with('1') && ::sysinfo(&system) == 0) {
    largest = (rlim_t{system.totalram} + system.totalswap) * system.mem_unit;
  }
  for (const int resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; ::getrlimit(resource, &limit) == 0) {
      largest = std::min(largest, limit.rlim_cur);
    }
  }
  return largest == RLIM_INFINITY ? std::nullopt : std::optional<std::uint64_t>(largest);
}

std::uint64_t largest_segment(const char* executable) {
  const std::string start = peek(executable);
  Elf64_Ehdr header{};
  if (start.size() < sizeof header || !start.starts_with(ELFMAG)) return 0;
  std::memcpy(&header, start.data(), sizeof header);
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_phoff > start.size()) return 0;

  std::uint64_t largest = 0;
  Elf64_Phdr segment{};
  std::size_t at = header.e_phoff;
  for (int left = header.e_phnum; left > 0 && at + sizeof segment <= start.size(); --left) {
    std::memcpy(&segment, &start[at], sizeof segment);
    if (segment.p_type == PT_LOAD) largest = std::max(largest, segment.p_memsz);
    at += sizeof segment;
  }
  return largest;
}

}  // namespace gauntlet::exec
