// A student's files with some edits. It is kept line by line, so that however the edits overlap,
// they can be told in the numbers of the student's own lines.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/fix.hpp"
#include "source/edits/edit.hpp"
#include "source/sources.hpp"

namespace gauntlet::repair {

class Revision {
 public:
  // The files that will be edited must be UTF-8.
  explicit Revision(source::Sources sources);

  source::Sources sources() const;
  std::string text(const std::string& file) const;
  // In the order in which they were made.
  const std::vector<LineEdit>& edits() const { return edits_; }

  // The edit's offsets are those of `text(file)`.
  Revision with(const std::string& file, const source::Edit& edit) const;
  Revision without(const std::vector<SourceLine>& places) const;
  // `changed` must have the same files and numbers of lines.
  Revision with_lines_of(const source::Sources& changed, EditKind kind) const;

 private:
  std::vector<std::string> lines(const std::string& file) const;
  EditOrigin origin_of(const std::string& file, const source::Edit& edit) const;
  void set_line(const SourceLine& place, const std::string& text, EditKind kind, EditOrigin origin);

  struct Original {
    source::Sources sources;
    std::map<std::string, std::vector<std::string>> lines;
  };
  std::shared_ptr<const Original> original_;
  std::vector<LineEdit> edits_;  // their texts keep any CR, which `as_told` takes away
};

// The edits as a report has them.
std::vector<LineEdit> as_told(std::vector<LineEdit> edits);

}  // namespace gauntlet::repair
