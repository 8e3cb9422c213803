// Decides which CSV files a grading gives, and writes them into its folder.
//
// A teacher passes gradebook.csv and the LMS's file on as final grades, so only final grades may
// have these names. A run on some of the cases gives partial-scores.csv and nothing else. A shard
// gives the gradebook of its own students but no file to upload, because that file has a row for
// everyone, and would undo the upload of another shard.
#pragma once

#include <set>
#include <string>

#include "model/result.hpp"
#include "support/output.hpp"

namespace gauntlet::grading {

// Marks a grading as one that leaves out cases, in a way that every rendering of it shows.
void mark_partial(ClassRecord& course);

// The name of the table with a row for each student.
std::string score_table_name(const ClassRecord& course);
// Whether the grading gives a file to upload to the LMS.
bool has_upload_file(const ClassRecord& course);
OutputKind upload_output();

// Throws an InputError if a table of this grading would replace another file, or one of `inputs`.
void check_class_tables(const fs::path& folder, const ClassRecord& course,
                        const std::set<fs::path>& inputs);
// Writes the tables of this grading, and removes the others that an earlier run wrote, since their
// grades are out of date.
void write_class_tables(const fs::path& folder, const Report& report, const ClassRecord& course,
                        const std::set<fs::path>& inputs);

}  // namespace gauntlet::grading
