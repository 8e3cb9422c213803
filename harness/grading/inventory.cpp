#include "grading/inventory.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "source/disguise.hpp"
#include "source/file_kinds.hpp"
#include "source/litter.hpp"
#include "source/provided.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

constexpr const char* kDriverCopy = ".driver";

// The teacher's own driver is no work of the student's, so a file of no kind takes its place.
source::NamedContent content_of(const SubmittedFile& file, const MatchRules& rules) {
  const Content content = Content::of_file(file.path);
  const auto provides_it = [&](const Target& target) {
    return source::language_of_file(rules.languages, file.name) != nullptr &&
           source::is_copy_of_driver(content, target.provided);
  };
  if (std::ranges::none_of(rules.targets, provides_it)) return {file.name, content};
  return {fs::path(file.name).replace_filename(kDriverCopy), {}};
}

std::vector<source::NamedContent> contents_of(const std::vector<SubmittedFile>& files,
                                              const MatchRules& rules) {
  std::vector<source::NamedContent> contents;
  contents.reserve(files.size());
  for (const SubmittedFile& file : files) contents.push_back(content_of(file, rules));
  return contents;
}

bool is_executable(const source::FileNode& file) {
  return !file.is_source && file.given.content.read(4) == "\177ELF";
}

Untried::Kind kind_of_untried(const source::FileNode& file, bool is_named) {
  if (source::may_be_written_answer(file.name)) return Untried::Kind::document;
  const std::string start = file.given.content.read(4096);
  if (source::foreign_kind_of(start) || start.find('\0') != std::string::npos) {
    return Untried::Kind::binary;
  }
  const bool is_data = source::has_word_among(
      file.name.filename(),
      "in out ans input output expected test tests data depend layout cbp dev iml sln vcxproj");
  return is_named && !is_data ? Untried::Kind::document : Untried::Kind::data;
}

// sum.py.bak is built as sum.py or, where that name is taken, as sum_py_bak.py.
std::string free_name(fs::path wanted, const fs::path& given, std::set<std::string>& taken) {
  std::string stem = replace_all(given.filename().native(), ".", "_");
  while (!taken.insert(wanted).second) {
    wanted.replace_filename(stem + wanted.extension().native());
    stem += "_";
  }
  return wanted;
}

}  // namespace

Inventory::Inventory(const Work& work, const MatchRules& rules)
    : rules_(rules),
      plain_count_(work.files.size()),
      plain_(source::find_programs(contents_of(work.files, rules), rules.languages)) {
  for (const SubmittedFile& file : work.files) add_entry(file.name, Standing::plain);
  for (const AsideFile& aside : work.set_aside) {
    add_entry(aside.file.name,
              aside.place == AsideFile::Place::archive ? Standing::disguised : Standing::litter);
  }
  find_plain_programs();
  find_other_programs(work);
  for (const std::size_t start : programs_) inherit_claims(start);
  std::ranges::stable_sort(programs_, {}, [&](std::size_t i) { return entries_[i].standing; });
  find_untried(work);
}

void Inventory::add_entry(const std::string& name, Standing standing) {
  entries_.push_back({name, entries_.size(), standing, false, claims_of(name, rules_)});
}

void Inventory::find_plain_programs() {
  std::vector<std::vector<std::string>> declared;
  for (const Target& target : rules_.targets) {
    declared.insert(declared.end(), target.provided.declared.begin(),
                    target.provided.declared.end());
  }
  programs_ = plain_.starts_under(declared);
  drop_teachers_files();
  const auto is_ready_made = [&](std::size_t file) { return plain_.is_ready_made(file); };
  if (std::ranges::all_of(programs_, is_ready_made)) return;
  // Beside sources, an executable or a script is a by-product unless it is named for a problem.
  for (const std::size_t file : programs_) {
    Entry& entry = entries_[file];
    if (!is_ready_made(file) || std::ranges::max(entry.claims) >= Naming::pattern) continue;
    entry.standing = is_executable(plain_[file]) ? Standing::witness : Standing::litter;
  }
}

// What the student was given is no program of theirs. A starter that they have not touched passes
// its name on to the files that hold their work.
void Inventory::drop_teachers_files() {
  for (const std::size_t file : FileIndexes(programs_)) {
    const std::vector<Naming> claims = entries_[file].claims;
    const bool is_named = std::ranges::max(claims) > Naming::folder;
    for (std::size_t target = 0; target < claims.size() && !handed_out_.contains(file); ++target) {
      const source::ProvidedNeeds& provided = rules_.targets[target].provided;
      // A problem may provide the answer to an earlier one.
      if (std::ranges::max(claims) < Naming::pattern &&
          source::is_copy_of_provided(plain_[file].given.content, provided)) {
        handed_out_.insert(file);
      }
      if (is_named && claims[target] == Naming::none) continue;
      for (const std::size_t work : plain_.successors_of(file, provided)) {
        std::vector<Naming>& heir = entries_[work].claims;
        if (std::ranges::max(heir) > heir[target]) continue;
        heir[target] = std::max(heir[target], std::min(claims[target], Naming::part));
        if (!has(programs_, work)) programs_.push_back(work);
        handed_out_.insert(file);
      }
    }
  }
  std::erase_if(programs_, [&](std::size_t file) { return handed_out_.contains(file); });
}

// Looks for programs among the files that are set aside, and among those that a name disguises.
void Inventory::find_other_programs(const Work& work) {
  std::vector<source::NamedContent> files = contents_of(work.files, rules_);
  for (const AsideFile& aside : work.set_aside) files.push_back(content_of(aside.file, rules_));
  std::set<std::string> taken;
  for (const source::NamedContent& file : files) taken.insert(file.name);
  for (std::size_t file = 0, given = files.size(); file < given; ++file) {
    const bool is_plain = file < plain_count_;
    if (is_plain && plain_[file].is_named) continue;
    const auto name = source::true_name_of(files[file], rules_.languages);
    if (!name) continue;
    Entry second = entries_[file];
    second.standing =
        std::max(second.standing, name->quoted ? Standing::witness : Standing::disguised);
    second.language_is_guessed = name->by_content;
    second.claims = claims_of(name->name, rules_);
    entries_.push_back(std::move(second));
    files.push_back({free_name(name->name, files[file].name, taken),
                     name->quoted ? Content::of_text(*name->quoted) : files[file].content});
  }
  if (files.size() == plain_count_) return;
  const source::Programs& all =
      all_.emplace(source::find_programs(std::move(files), rules_.languages));
  for (const std::size_t file : all.starts()) {
    if (file < plain_count_) continue;
    Entry& entry = entries_[file];
    const bool is_named = std::ranges::max(entry.claims) > Naming::folder;
    const bool is_in_library =
        entry.original >= plain_count_ &&
        work.set_aside[entry.original - plain_count_].place == AsideFile::Place::library;
    if (!is_named && (is_in_library ? !all[file].outline.reads_input : !all.may_run(file))) {
      continue;
    }
    if (is_executable(all[file])) entry.standing = Standing::witness;
    programs_.push_back(file);
    if (entry.standing == Standing::witness || (!is_named && entry.original >= plain_count_)) {
      continue;
    }
    // The helper of a disguised program is no program of its own.
    for (const std::size_t part : all.needed_by({file})) {
      const bool is_helper = part < plain_count_ && part != entry.original && !all.may_run(part);
      if (is_helper && std::ranges::max(entries_[part].claims) <= Naming::folder) {
        std::erase(programs_, part);
      }
    }
  }
}

// A program also claims the problems that its helpers are named for: if main.py imports rooks.py,
// either may be the program for rooks.
void Inventory::inherit_claims(std::size_t start) {
  std::vector<Naming>& claims = entries_[start].claims;
  if (std::ranges::max(claims) > Naming::folder) return;
  for (const std::size_t helper : graph_of(start).needed_by({start})) {
    for (std::size_t target = 0; target < claims.size(); ++target) {
      const Naming claim = entries_[helper].claims[target];
      // A declared name belongs to one file, and a program that uses that file only tests it.
      if (!rules_.targets[target].provided.declared.empty()) continue;
      if (claim > Naming::folder) claims[target] = std::max(claims[target], claim);
    }
  }
}

void Inventory::find_untried(const Work& work) {
  for (const RefusedEntry& refused : work.refused) {
    untried_.push_back({.name = refused.name,
                        .reason = refused.reason,
                        .kind = Untried::Kind::code,
                        .claims = claims_of(refused.name, rules_)});
  }
  // Main.class, or a .git folder alone, shows that there was work which did not arrive.
  for (const std::string& name : work.litter) {
    if (!source::is_build_product(name) && !work.files.empty()) continue;
    untried_.push_back({.name = name,
                        .reason = "is not a source file",
                        .kind = Untried::Kind::binary,
                        .claims = claims_of(name, rules_)});
  }
  std::set<std::size_t> tried = handed_out_;
  for (const std::size_t start : programs_) {
    if (start == entries_[start].original || entries_[start].standing != Standing::witness) {
      tried.insert(entries_[start].original);
    }
    if (start >= plain_count_) continue;
    for (const std::size_t part : plain_.needed_by({start})) tried.insert(part);
  }
  for (std::size_t file = 0; file < plain_count_ + work.set_aside.size(); ++file) {
    const Entry& entry = entries_[file];
    const bool is_named = std::ranges::max(entry.claims) > Naming::folder;
    const source::FileNode& node = graph_of(file)[file];
    if (tried.contains(file) || node.is_source || source::is_project_furniture(entry.name)) {
      continue;
    }
    if ((entry.standing == Standing::litter && !is_named) || has(work.unpacked, entry.name)) {
      continue;
    }
    if (node.name.filename() == kDriverCopy) continue;
    const auto kind = source::unbuildable_kind_of(node.given, rules_.languages);
    untried_.push_back({.name = entry.name,
                        .reason = kind ? "is " + *kind : "is not a program in a known language",
                        .kind = kind ? Untried::Kind::code : kind_of_untried(node, is_named),
                        .claims = entry.claims,
                        .entry = file});
  }
}

std::vector<Untried> Inventory::replaced_for(std::size_t target) const {
  std::vector<Untried> replaced;
  for (std::size_t file = 0; file < plain_count_; ++file) {
    const auto [first, last] =
        rules_.targets[target].provided.texts.equal_range(plain_[file].used_as);
    if (first == last) continue;
    const std::string text = source::squeezed_text(plain_[file].given.content);
    if (std::any_of(first, last, [&](const auto& given) { return given.second == text; })) continue;
    replaced.push_back({.name = entries_[file].name,
                        .reason = "is replaced by the provided file of that name",
                        .kind = Untried::Kind::document,
                        .claims = entries_[file].claims,
                        .entry = file});
  }
  return replaced;
}

const source::Programs& Inventory::graph_of(std::size_t file) const {
  return file < plain_count_ || !all_ ? plain_ : *all_;
}

const std::string& Inventory::identity_of(std::size_t file) const {
  const auto [known, is_new] = identities_.try_emplace(file);
  if (!is_new) return known->second;
  // The same text is another program in another language, but C and C++ stand in for each other.
  const source::Language* const language = graph_of(file)[file].language;
  const bool is_distinct = language != nullptr && !source::is_c_or_cpp(language->family);
  return known->second = graph_of(file).code_hash(file) + (is_distinct ? language->name : "");
}

source::Plan Inventory::plan_of(std::size_t file, std::size_t target) const {
  const auto compiles = [&](const source::Sources& sources) {
    return rules_.compiles(sources, target);
  };
  return graph_of(file).choose_plan(file, {compiles, rules_.targets[target].provided});
}

std::optional<source::Sources> Inventory::sources_of(std::size_t file, std::size_t target) const {
  return graph_of(file).read(plan_of(file, target));
}

}  // namespace gauntlet::grading
