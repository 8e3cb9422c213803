#include "grading/enrolment/identify.hpp"

#include <algorithm>
#include <iterator>

#include "grading/lms/lms.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

using People = std::set<std::size_t>;

People look_up(const std::map<std::string, People>& lookup, const std::string& key) {
  const auto found = key.empty() ? lookup.end() : lookup.find(key);
  return found == lookup.end() ? People{} : found->second;
}

// "Rin Alder" and "Alder, Rin" both give "rinalder" and "alderrin".
std::vector<std::string> name_forms(const std::string& name) {
  std::vector<std::string> forms = {fold_to_letters(name)};
  const std::size_t comma = name.find(',');
  const std::size_t cut = comma != std::string::npos ? comma : name.rfind(' ');
  if (cut != std::string::npos) {
    forms.push_back(fold_to_letters(name.substr(cut + 1) + name.substr(0, cut)));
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

std::string without_leading_zeros(std::string id) { return id.erase(0, id.find_first_not_of('0')); }

// Whether the label could be this student's name. An LMS may add, drop or reorder parts of a name,
// and under blind marking it writes "Participant".
bool bears_name_of(const RosterEntry& person, const std::string& label) {
  const std::string letters = fold_to_letters(label);
  if (person.name.empty() || letters == person.lms_id) return true;
  if (letters + person.lms_id == fold_to_letters(person.lms_label)) return true;
  for (const std::string& form : name_forms(person.name)) {
    if (contains(form, letters) || contains(letters, form)) return true;
  }
  const std::vector<Word> words = words_of(person.name);
  return std::ranges::count_if(words, [&](const Word& word) {
           return word.letters.size() > 1 && contains(letters, word.letters);
         }) > 1;
}

}  // namespace

RosterIndex::RosterIndex(const Roster& roster, const Download& download)
    : roster_(roster), same_lms_(roster.sheet && roster.sheet->lms == download.layout) {
  for (std::size_t i = 0; i < roster.entries.size(); ++i) {
    const RosterEntry& person = roster.entries[i];
    by_lms_id_[person.lms_id].insert(i);
    for (const std::string& group : person.groups) by_group_[fold_to_letters(group)].insert(i);
    for (const std::string& name : name_forms(person.name)) by_name_[name].insert(i);
    for (const std::string& id : id_forms(person)) {
      by_id_[fold(id)].insert(i);
      by_id_letters_[fold_to_letters(id)].insert(i);
      by_bare_number_[without_leading_zeros(id)].insert(i);
    }
    // A list of names alone has them as its ids.
    if (person.name.empty()) {
      for (const std::string& name : name_forms(person.id)) by_name_[name].insert(i);
    }
  }
  std::map<std::string, std::size_t> uses;
  for (const Submission& submission : download.submissions) {
    std::set<std::string> seen;
    for (const Word& word : words_of(submission.label)) {
      if (!seen.insert(word.letters).second) continue;
      if (2 * ++uses[word.letters] > download.submissions.size()) {
        common_words_.insert(word.letters);
      }
    }
  }
  // The 3 of everybody's "lab3-…" is not the student whose id is 3.
  constexpr std::size_t kLongestCourseNumber = 4;
  for (const std::string& word : common_words_) {
    if (uses[word] > 1 && word.size() <= kLongestCourseNumber && is_digit(word.front())) {
      by_id_letters_.erase(word);
    }
  }
}

People RosterIndex::named(const std::string& text) const {
  People people = look_up(by_id_, fold(text));
  return people.empty() ? look_up(by_name_, fold_to_letters(text)) : people;
}

Identification RosterIndex::identify(const Submission& submission) const {
  const People by_name = look_up(by_name_, fold_to_letters(submission.label));
  // Moodle numbers teams and participants separately, so a team's number proves nothing.
  const People team = look_up(by_group_, fold_to_letters(submission.label));
  if (!team.empty() && named(submission.label).empty()) return {.people = team, .is_team = true};
  if (same_lms_ && !submission.lms_id.empty()) return identify_by_number(submission, by_name);

  for (const std::string& id : submission.ids) {
    if (People people = look_up(by_id_, fold(id)); !people.empty()) return {std::move(people)};
  }
  // The LMS's number may or may not be the roster's, so it only tells namesakes apart.
  for (const std::size_t person : look_up(by_id_, submission.lms_id)) {
    if (by_name.contains(person)) return {{person}};
  }
  if (People people = named(submission.label); !people.empty()) return {std::move(people)};
  if (submission.from_lms) return {look_up(by_name_, fold_to_letters(submission.name))};
  if (Identification found = identify_by_words(submission.label); !found.people.empty()) {
    return found;
  }
  // A spreadsheet may have eaten the roster's leading zeros.
  return {.people = look_up(by_bare_number_, without_leading_zeros(submission.label)),
          .is_doubtful = true};
}

Identification RosterIndex::identify_by_number(const Submission& submission,
                                               const People& by_name) const {
  const People numbered = look_up(by_lms_id_, submission.lms_id);
  // Nobody has this number. A student of the same name is another person, or the roster is from
  // another assignment.
  if (numbered.empty()) return {.people = by_name, .is_doubtful = true};
  if (bears_name_of(roster_.entries[*numbered.begin()], submission.label)) return {numbered};
  // Beside a team's name, Canvas puts the number of a member, and Moodle that of the team.
  const bool is_member = roster_.sheet && find_lms(roster_.sheet->lms).team_has_member_id;
  return {.people = numbered, .is_doubtful = !is_member, .by_number_alone = is_member};
}

Identification RosterIndex::identify_by_words(const std::string& label) const {
  const std::vector<Word> words = words_of(label);
  People by_id = spelled_by(words, by_id_letters_);
  People by_name = spelled_by(words, by_name_);
  Identification found;
  std::set_intersection(by_id.begin(), by_id.end(), by_name.begin(), by_name.end(),
                        std::inserter(found.people, found.people.end()));
  if (found.people.size() == 1) {
    // An id and a different name that agree are proof enough.
    const RosterEntry& person = roster_.entries[*found.people.begin()];
    const bool differ = fold_to_letters(person.name) != fold_to_letters(person.id);
    if (differ && !person.name.empty()) return found;
  } else {
    found.people.merge(by_id);
    found.people.merge(by_name);
  }
  found.is_partial =
      found.people.size() == 1 && !explains(roster_.entries[*found.people.begin()], words);
  return found;
}

// Whether the student's name and ids account for all words of a label, apart from words that most
// labels have. Each is used only once, so the name 李娜 does not account for 李娜娜.
bool RosterIndex::explains(const RosterEntry& person, std::vector<Word> words) const {
  std::set<std::string> tried;
  const auto strike_out = [&](const std::string& letters) {
    const auto run = tried.insert(letters).second ? find_run(words, letters) : std::nullopt;
    for (std::size_t i = run ? run->first : 0; run && i < run->last; ++i) words[i].letters = "-";
    return run.has_value();
  };
  for (const std::string& id : id_forms(person)) strike_out(fold_to_letters(id));
  const std::vector<std::string> forms = name_forms(person.name);
  if (std::ranges::none_of(forms, strike_out)) {
    for (const std::string& part : split_words(person.name)) strike_out(fold_to_letters(part));
  }
  return std::ranges::all_of(words, [&](const Word& word) {
    return word.letters == "-" || common_words_.contains(word.letters);
  });
}

}  // namespace gauntlet::grading
