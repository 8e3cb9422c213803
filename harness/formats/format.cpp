#include "formats/format.hpp"

#include "support/text.hpp"

namespace gauntlet::formats {

// Each is defined in the file of its format.
Format native_format();
Format hydro_format();
Format icpc_format();
Format icpc_legacy_format();
Format polygon_format();
Format cms_format();
Format dmoj_format();
Format vpl_format();
Format check50_format();
Format classroom_format();
Format ostep_format();
Format luogu_format();
Format qduoj_format();
Format fps_format();
Format flat_format();

const std::vector<Format>& all_formats() {
  // Hydro comes before ICPC, because its exports have a problem.yaml too.
  static const std::vector<Format> formats = {
      native_format(), hydro_format(), icpc_format(),  icpc_legacy_format(), polygon_format(),
      cms_format(),    dmoj_format(),  vpl_format(),   check50_format(),     classroom_format(),
      ostep_format(),  luogu_format(), qduoj_format(), fps_format(),         flat_format()};
  return formats;
}

void ExportJob::lose(const std::string& what) const {
  if (!has(losses, what)) losses.push_back(what);
}

}  // namespace gauntlet::formats
