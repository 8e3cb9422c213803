// Tests of the lists of fields, through every visitor that they drive.
#include "model/records_test.hpp"

#include <gtest/gtest.h>

#include "render/examples_test.hpp"
#include "support/packing.hpp"
#include "support/yaml/records.hpp"

namespace gauntlet::render {
namespace {

template <class Value>
class EveryRecord : public testing::Test {};
using Records =
    testing::Types<Difference, CaseResult, GroupResult, Counterexample, Grading, Result, Notice,
                   ClassProblem, Student, ScoreChange, LmsSheet, ClassRecord, Environment, Report>;
TYPED_TEST_SUITE(EveryRecord, Records, testing::internal::DefaultNameGenerator);

TYPED_TEST(EveryRecord, ComesBackFromYamlAndFromTheCache) {
  std::mt19937 random(7);
  for (int round = 0; round < 40; ++round) {
    TypeParam record;
    fill_randomly(record, random, [&] { return awkward_text(random, true); });
    const std::string yaml = yaml_document("test", record);
    TypeParam read;
    FieldReader::read(Setting::parse(yaml, ""), read);
    ASSERT_EQ(pack(read), pack(record)) << yaml;
    ASSERT_EQ(yaml_document("test", unpack<TypeParam>(pack(record))), yaml);
  }
}

// A struct can be initialised with as many of these as it has members.
struct AnyMember {
  template <class Member>
    requires(!kIsOptional<Member>)
  operator Member() const {
    return {};
  }
};

template <class Value, class... Members>
constexpr std::size_t member_count() {
  if constexpr (requires { Value{Members{}..., AnyMember{}}; }) {
    return member_count<Value, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

TYPED_TEST(EveryRecord, ListsAllOfItsMembers) {
  std::size_t listed = 0;
  inspect_fields([&](const auto&...) { ++listed; }, TypeParam{});
  // The one member `shard` has two keys.
  const std::size_t extra = std::is_same_v<TypeParam, ClassRecord> ? 1 : 0;
  EXPECT_EQ(listed, member_count<TypeParam>() + extra);
}

// A record to which a field was added without a word about students.
struct Extended {
  std::string shown;
  std::string undeclared;
  std::string with_cases;
  std::vector<Extended> parts;
  std::optional<Difference> undeclared_record;
};

template <class Visitor>
void fields(Visitor& visit, Extended& record) {
  visit("shown", record.shown, kIfSet, kShown);
  visit("undeclared", record.undeclared, kAlways);
  visit("with_cases", record.with_cases, kIfSet, kShownWithCases);
  visit("parts", record.parts, kIfSet, kShown);
  visit("undeclared_record", record.undeclared_record);
}

TEST(Visibility, AnUndeclaredFieldDoesNotReachStudents) {
  Extended record{"public", "SECRET", "detail", {}, Difference{1, "SECRET"}};
  record.parts = {record};
  for (const Reveal reveal : {Reveal::cases, Reveal::verdicts, Reveal::score, Reveal::nothing}) {
    const Extended copy = visible_copy(record, reveal);
    EXPECT_FALSE(contains(pack(copy), "SECRET"));
    EXPECT_EQ(copy.parts.at(0).shown, "public");
    EXPECT_EQ(copy.parts.at(0).with_cases, reveal == Reveal::cases ? "detail" : "");
  }
}

TEST(Visibility, WhatIsForTheTeacherStaysWithTheTeacher) {
  const std::string secret = "SECRET";
  const CaseResult failed{.verdict = Verdict::WA, .message = "public", .judge_message = secret};
  const Report report{
      .results = {{.cases_hash = secret,
                   .seed = secret,
                   .groups = {{.reveal = Reveal::cases, .cases = {failed}}},
                   .grading = {.first_failure = secret, .challenge = Counterexample{secret}}}},
      .course = ClassRecord{.problems = {{.fingerprint = secret}},
                            .students = {{.notices = {{.text = secret}}}},
                            .notices = {{.text = secret}},
                            .changes = {{.student = secret}},
                            .sheet = LmsSheet{.rows = {{secret}}}}};
  const std::string shown = pack(visible_copy(report));
  EXPECT_FALSE(contains(shown, secret));
  EXPECT_TRUE(contains(shown, "public"));
}

}  // namespace
}  // namespace gauntlet::render
