#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/manual.hpp"
#include "course_ci/bundle/relocatable.hpp"
#include "support/printable.hpp"

namespace gauntlet::cli {

CommandLine pack_command() {
  const auto out = std::make_shared<std::string>();
  return {.name = "pack",
          .summary = "Write this copy of Gauntlet as a tarball that runs on any Linux",
          .examples = {"gauntlet pack --out gauntlet.tar.gz"},
          .options = {{"--out", "FILE", "The .tar.gz to write", out.get(), true}},
          .run = [out] {
            const std::vector<CommandLine> commands = all_commands();
            course_ci::write_relocatable(
                *out, course_ci::Contents::everything,
                {{"share/man/man1/gauntlet.1", Content::of_text(man_page(commands))},
                 {"share/bash-completion/completions/gauntlet",
                  Content::of_text(bash_completion(commands))}});
            print("Wrote " + printable_line(*out) + "\n");
            return kAllWell;
          }};
}

}  // namespace gauntlet::cli
