#include "grading/enrolment/identify.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "grading/lms/lms.hpp"
#include "support/encoding/unicode.hpp"
#include "support/tables/numbers.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// A number of up to this size may be that of a lab, a class or a year as well as a student's.
constexpr std::size_t kLongestCourseNumber = 4;

People look_up(const std::map<std::string, People>& lookup, const std::string& key) {
  const auto found = key.empty() ? lookup.end() : lookup.find(key);
  return found == lookup.end() ? People{} : found->second;
}

People in_both(const People& some, const People& others) {
  People both;
  std::ranges::set_intersection(some, others, std::inserter(both, both.end()));
  return both;
}

People in_either(People some, const People& others) {
  some.insert(others.begin(), others.end());
  return some;
}

Identification one_of(People people) {
  const Fit fit = people.size() == 1 ? Fit::sure : Fit::ambiguous;
  return {std::move(people), fit};
}

// "Rin Alder" and "Alder, Rin" both give "rinalder" and "alderrin". Without a comma, the family
// name may start at any space.
std::vector<std::string> name_forms(const std::string& name) {
  std::vector<std::string> forms = {fold_to_letters(name)};
  const char mark = contains(name, ",") ? ',' : ' ';
  for (std::size_t cut = 0; cut < name.size(); ++cut) {
    if (name[cut] == mark) forms.push_back(fold_to_letters(name.substr(cut) + name.substr(0, cut)));
  }
  return forms;
}

std::vector<std::string> id_forms(const RosterEntry& person) {
  std::vector<std::string> forms = person.other_ids;
  forms.push_back(person.id);
  for (std::size_t i = forms.size(); i-- > 0;) {
    if (contains(forms[i], "@")) forms.push_back(forms[i].substr(0, forms[i].find('@')));
  }
  return forms;
}

// Returns everyone whose key is spelled by consecutive words. A match inside a longer match does
// not count, so 张三丰 does not find 张三.
People spelled_by(const std::vector<Word>& words, const std::map<std::string, People>& lookup) {
  constexpr std::size_t kLongestRun = 12;
  People found;
  std::size_t covered = 0;
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string letters;
    People longest;
    for (std::size_t i = first; i < std::min(words.size(), first + kLongestRun); ++i) {
      letters += words[i].letters;
      People people = look_up(lookup, letters);
      if (people.empty() || i < covered) continue;
      longest = std::move(people);
      covered = i + 1;
    }
    found.merge(longest);
  }
  return found;
}

// Whether one of the student's ids differs from this one in its digits at most.
bool has_id_like(const RosterEntry& person, const std::string& id) {
  const auto shape_of = [](const std::string& text) {
    std::string shape = fold(text);
    std::ranges::replace_if(shape, is_digit, '0');
    return shape;
  };
  return std::ranges::any_of(id_forms(person),
                             [&](const std::string& own) { return shape_of(own) == shape_of(id); });
}

// Whether the label could be this student's name. An LMS may add, drop or reorder parts of a name,
// and under blind marking it writes "Participant".
bool bears_name_of(const RosterEntry& person, const std::string& label) {
  const std::string letters = fold_to_letters(label);
  if (person.name.empty() || letters + person.lms_id == fold_to_letters(person.lms_label)) {
    return true;
  }
  for (const std::string& form : name_forms(person.name)) {
    if (contains(letters, form)) return true;
  }
  const std::vector<Word> words = words_of(person.name);
  if (find_run(words, letters)) return true;
  return std::ranges::count_if(words, [&](const Word& word) {
           return word.letters.size() > 1 && contains(letters, word.letters);
         }) > 1;
}

// Whether the label and its number spell just this student's name and number. A team may be named
// after its members, so a likeness is not enough. Canvas keeps the order of "Alder, Rin", and may
// drop all that is not ASCII.
bool is_own_label(const RosterEntry& person, const Submission& submission) {
  std::string ascii = person.name;
  std::erase_if(ascii, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; });
  const std::string label = submission.label == submission.lms_id ? "" : submission.label;
  const std::string written = fold_to_letters(label) + submission.lms_id;
  for (const std::string& name : {person.name, ascii}) {
    std::vector<std::string> forms = name_forms(name);
    if (contains(name, ",")) forms.resize(1);
    for (const std::string& form : forms) {
      if (form + person.lms_id == written) return true;
    }
  }
  return false;
}

// A group's name as a file can have it. Moodle drops these marks, and writes a space for "_".
std::string as_file_name(std::string name) {
  std::erase_if(name, [](char c) { return contains("&<>\"`|':\\/*?", {&c, 1}); });
  return join(split_words(replace_all(name, "_", " ")), " ");
}

// "Team 1.11" and "team-1-11" give the same, but "Team 11.1" does not, nor do "C#" and "C++".
std::string spelling_of(const std::string& name) {
  std::string spelling;
  for (const Word& word : words_of(name)) spelling += word.letters + " ";
  std::ranges::copy_if(name, std::back_inserter(spelling),
                       [](char c) { return contains("+#", {&c, 1}); });
  return spelling;
}

// Takes the student's ids and name out of a label's words. Each is taken only once, so the name
// 李娜 does not account for 李娜娜.
std::vector<Word> without_person(std::vector<Word> words, const RosterEntry& person) {
  std::set<std::string> tried;
  const auto strike_out = [&](const std::string& letters) {
    const auto run = tried.insert(letters).second ? find_run(words, letters) : std::nullopt;
    for (std::size_t i = run ? run->first : 0; run && i < run->last; ++i) words[i].letters = "-";
    return run.has_value();
  };
  const bool has_name = std::ranges::any_of(name_forms(person.name), strike_out);
  for (const std::string& id : id_forms(person)) strike_out(fold_to_letters(id));
  if (!has_name) {
    for (const Word& part : words_of(person.name)) strike_out(part.letters);
  }
  return words;
}

// Whether a word that is not the student's touches one that is, so that they may be one longer name
// such as jo2 or 张三丰. A capital letter starts a new word.
bool extends_name(const Word& word, const std::vector<Word>& words) {
  const bool is_wide = display_width(word.letters) == 2 && word.letters.size() > 2;
  return std::ranges::any_of(words, [&](const Word& other) {
    const bool follows = other.end == word.begin;
    const bool is_same_script = is_wide && other.end - other.begin == word.end - word.begin;
    return other.letters == "-" && ((follows && is_digit(word.letters.front())) ||
                                    (is_same_script && (follows || word.end == other.begin)));
  });
}

}  // namespace

RosterIndex::RosterIndex(const Roster& roster, const Download& download)
    : roster_(roster), same_lms_(roster.sheet && roster.sheet->lms == download.layout) {
  for (std::size_t i = 0; i < roster.entries.size(); ++i) {
    const RosterEntry& person = roster.entries[i];
    by_lms_id_[person.lms_id].insert(i);
    for (const std::string& group : person.groups) {
      by_group_[group].insert(i);
      if (!group.empty()) groups_by_letters_[fold_to_letters(group)].insert(group);
    }
    for (const std::string& id : id_forms(person)) {
      by_exact_id_[id].insert(i);
      by_id_[fold(id)].insert(i);
      by_id_letters_[fold_to_letters(id)].insert(i);
      by_bare_number_[without_leading_zeros(id)].insert(i);
    }
    // A list of names alone has them as its ids.
    const std::string& name = person.name.empty() ? person.id : person.name;
    by_exact_name_[name].insert(i);
    for (const std::string& form : name_forms(name)) by_name_[form].insert(i);
    for (const std::string& part : split(name, ' ')) {
      if (part.size() > 2) by_name_part_[fold_to_letters(part)].insert(i);
    }
  }
  note_labels(download);
}

void RosterIndex::note_labels(const Download& download) {
  std::map<std::string, std::size_t> uses;
  for (const Submission& submission : download.submissions) {
    const People bearers = look_up(by_name_, fold_to_letters(submission.label));
    if (has_known_id(submission)) {
      has_same_ids_ = true;
    } else if (!submission.ids.empty()) {
      ++with_unknown_ids_;
    }
    if (bearers.size() == 1) {
      const bool is_numbered = !in_both(bearers, look_up(by_id_, submission.lms_id)).empty();
      has_same_numbers_ = has_same_numbers_ && is_numbered;
      keeps_names_ = keeps_names_ && by_exact_name_.contains(submission.label);
    }
    std::set<std::string> seen;
    for (const Word& word : words_of(submission.label)) seen.insert(word.letters);
    for (const std::string& word : seen) ++uses[word];
    labels_name_people_ = labels_name_people_ || (!named(submission.label).empty() &&
                                                  identify_team(submission).people.empty());
  }
  for (const auto& [word, count] : uses) {
    if (count == 1 || 2 * count <= download.submissions.size()) continue;
    common_words_.insert(word);
    // The 3 of everybody's "lab-3-…" is not the student whose id is 3.
    if (word.size() <= kLongestCourseNumber && is_digit(word.front())) by_id_letters_.erase(word);
  }
}

bool RosterIndex::has_known_id(const Submission& submission) const {
  return std::ranges::any_of(submission.ids,
                             [&](const std::string& id) { return by_id_.contains(fold(id)); });
}

// Whether its ids show that it is a namesake's. The roster may have ids of another kind, so this
// needs others that fit, or an id that looks just like the student's.
bool RosterIndex::has_other_id(const Submission& submission, const RosterEntry& person) const {
  if (submission.ids.empty() || has_known_id(submission)) return false;
  const auto is_alike = [&](const std::string& id) { return has_id_like(person, id); };
  return has_same_ids_ || (with_unknown_ids_ <= 1 && std::ranges::any_of(submission.ids, is_alike));
}

People RosterIndex::named(const std::string& text) const {
  People people = look_up(by_id_, fold(text));
  return people.empty() ? look_up(by_name_, fold_to_letters(text)) : people;
}

People RosterIndex::group(const std::string& name) const { return look_up(by_group_, name); }

std::optional<std::size_t> RosterIndex::holder_of(const std::string& label) const {
  People people = look_up(by_exact_id_, label);
  if (keeps_names_) people.merge(look_up(by_exact_name_, label));
  return people.size() == 1 ? std::optional(*people.begin()) : std::nullopt;
}

// Everyone whose id or name the whole label is. "LiNa" fits both Li Na and the user lina.
People RosterIndex::fitting(const std::string& label) const {
  People people = look_up(by_id_, fold(label));
  const std::string letters = fold_to_letters(label);
  for (const std::size_t person : look_up(by_name_, letters)) {
    // The ids "1-11" and "11-1" are no names, though they have the same letters.
    if (people.empty() || !roster_.entries[person].name.empty()) people.insert(person);
  }
  // "li_na" may be the user li.na, but "Li Na" is a name.
  if (people.empty() || contains(label, " ") || look_up(by_name_, letters).empty() ||
      holder_of(label)) {
    return people;
  }
  return in_either(people, look_up(by_id_letters_, letters));
}

Identification RosterIndex::identify(const Submission& submission) const {
  Identification person = identify_person(submission);
  Identification team = identify_team(submission);
  if (team.people.empty()) return person;
  // Moodle numbers teams and participants separately, so a team's number proves nothing.
  if (named(submission.label).empty()) return team;
  if (person.fit == Fit::sure && labels_name_people_) return person;
  if (same_lms_ && person.fit == Fit::doubtful) return team;
  if (team.people == person.people) return team;
  return {in_either(team.people, person.people), Fit::ambiguous};
}

Identification RosterIndex::identify_team(const Submission& submission) const {
  // Brightspace may write "Team A - Rin Alder".
  const std::string& whole = submission.label;
  auto alike = groups_by_letters_.find(fold_to_letters(whole));
  const bool is_cut = alike == groups_by_letters_.end() && submission.from_lms;
  const std::string label = is_cut ? whole.substr(0, whole.find(" - ")) : whole;
  alike = groups_by_letters_.find(fold_to_letters(label));
  if (alike == groups_by_letters_.end()) return {};

  std::vector<std::string> exact;
  std::vector<std::string> loose;
  People everyone;
  for (const std::string& name : alike->second) {
    if (as_file_name(name) == as_file_name(label)) exact.push_back(name);
    // Canvas writes only the letters.
    if (spelling_of(name) == spelling_of(label) || label == alike->first) loose.push_back(name);
    everyone.merge(group(name));
  }
  if (label == alike->first && submission.from_lms && !same_lms_) exact.clear();
  const std::vector<std::string>& names = exact.empty() ? loose : exact;
  if (names.size() != 1) return {everyone, Fit::doubtful};
  // A teacher's own list may have sections in its column of groups.
  const bool is_shared =
      submission.holds_several || (!submission.from_lms && is_section_name(label));
  return {group(names.front()), is_shared ? Fit::ambiguous : Fit::team};
}

Identification RosterIndex::identify_person(const Submission& submission) const {
  if (same_lms_ && !submission.lms_id.empty()) return identify_by_number(submission);

  std::vector<People> clues;
  for (const std::string& id : submission.ids) clues.push_back(look_up(by_id_, fold(id)));
  clues.push_back(fitting(submission.label));
  clues.push_back(look_up(by_name_, fold_to_letters(submission.name)));
  std::erase(clues, People());
  if (!clues.empty()) {
    People agreed = clues.front();
    People all;
    for (const People& clue : clues) {
      agreed = in_both(agreed, clue);
      all = in_either(all, clue);
    }
    // The LMS's number may or may not be the roster's, so it only tells namesakes apart.
    const People numbered = in_both(agreed, look_up(by_id_, submission.lms_id));
    if (has_same_numbers_ && !numbered.empty()) return one_of(numbered);
    if (agreed.size() == 1 && has_other_id(submission, roster_.entries[*agreed.begin()])) {
      return {agreed};
    }
    return one_of(agreed.empty() ? all : agreed);
  }
  Identification found = identify_by_words(submission.label);
  // An LMS writes the whole name, so a word more makes it another person's.
  if (submission.from_lms && found.fit != Fit::sure) found.fit = Fit::doubtful;
  // A spreadsheet may have eaten the roster's leading zeros.
  if (found.people.empty()) {
    return {look_up(by_bare_number_, without_leading_zeros(submission.label))};
  }
  return found;
}

Identification RosterIndex::identify_by_number(const Submission& submission) const {
  const bool may_be_member = roster_.sheet && find_lms(roster_.sheet->lms).team_has_member_id;
  // A name that ends with a digit runs into the number, so the number is tried with fewer digits.
  for (std::size_t cut = 0; may_be_member && cut < submission.lms_id.size(); ++cut) {
    const People people = look_up(by_lms_id_, submission.lms_id.substr(cut));
    if (!people.empty() && is_own_label(roster_.entries[*people.begin()], submission)) {
      return one_of(people);
    }
  }
  const People numbered = look_up(by_lms_id_, submission.lms_id);
  const People by_name = look_up(by_name_, fold_to_letters(submission.label));
  // The name and the number are not one student's. The roster may be from another assignment.
  if (numbered.empty() || (!by_name.empty() && in_both(numbered, by_name).empty())) {
    return {in_either(numbered, by_name)};
  }
  // Beside a team's name, Canvas puts the number of a member, and Moodle that of the team.
  if (may_be_member) return {numbered, Fit::team_member};
  const bool is_theirs = bears_name_of(roster_.entries[*numbered.begin()], submission.label);
  return is_theirs ? one_of(numbered) : Identification{numbered};
}

Identification RosterIndex::identify_by_words(const std::string& label) const {
  const std::vector<Word> words = words_of(label);
  const People by_name = spelled_by(words, by_name_);
  People by_id = spelled_by(words, by_id_letters_);
  // The 3 of "lab3-ann" is no id.
  for (const std::size_t person : People(by_id)) {
    const bool is_filler = !spelled_by(without_filler(words), by_id_letters_).contains(person) &&
                           is_all_digits(roster_.entries[person].id);
    if (is_filler) by_id.erase(person);
  }
  const People agreed = in_both(by_id, by_name);
  const People all = in_either(by_id, by_name);
  if (all.empty()) return {};
  if (agreed.size() == 1) {
    // An id and a different name that agree are proof enough, unless a partner is named too.
    const RosterEntry& person = roster_.entries[*agreed.begin()];
    const bool differ =
        !person.name.empty() && fold_to_letters(person.name) != fold_to_letters(person.id);
    const People partners = spelled_by(without_person(words, person), by_name_);
    if (differ) return one_of(in_either(agreed, partners));
  }
  return {all, all.size() == 1 ? fit_within(words, *all.begin()) : Fit::ambiguous};
}

// Judges a label that holds the name or an id of one student, by the words that are left.
Fit RosterIndex::fit_within(const std::vector<Word>& words, std::size_t person) const {
  const std::vector<Word> struck = without_person(words, roster_.entries[person]);
  std::string matched;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (struck[i].letters == "-") matched += words[i].letters;
  }
  const auto is_other_id = [&](const Word& word) {
    return word.letters.size() > kLongestCourseNumber && !common_words_.contains(word.letters) &&
           has_id_like(roster_.entries[person], word.letters);
  };
  if (std::ranges::none_of(matched, is_digit) && std::ranges::any_of(struck, is_other_id)) {
    return Fit::doubtful;
  }
  // The 2 of "Lab 2" is a student's id only if most labels have the word "lab".
  const bool is_short_number = matched.size() < kLongestCourseNumber && is_all_digits(matched);
  std::vector<Word> left = is_short_number ? struck : without_filler(struck);
  std::erase_if(left, [&](const Word& word) {
    return word.letters == "-" || common_words_.contains(word.letters);
  });
  // The 2 of "Team 2" never is.
  if (is_short_number && std::ranges::any_of(words, is_group_word)) return Fit::doubtful;
  if (left.empty()) return Fit::sure;
  const auto digits = static_cast<std::size_t>(std::ranges::count_if(matched, is_digit));
  if (digits >= kLongestCourseNumber) return Fit::partial;
  const bool may_be_another = std::ranges::any_of(left, [&](const Word& word) {
    People bearers = look_up(by_name_part_, word.letters);
    bearers.erase(person);
    return !bearers.empty() || extends_name(word, struck);
  });
  return may_be_another || is_all_digits(matched) ? Fit::doubtful : Fit::partial;
}

}  // namespace gauntlet::grading
