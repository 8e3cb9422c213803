#include "author/verify/source_change.hpp"

#include <gtest/gtest.h>

namespace gauntlet::author {
namespace {

TEST(SourceChange, HasItsLineAndColumn) {
  const SourceChange change = describe_change("f();\r\n  while (a < b) {\r\n", {17, 1, "<="});
  EXPECT_EQ(change.line, 2);
  EXPECT_EQ(change.column, 12);
  EXPECT_EQ(change.description, "`<` becomes `<=`");
  EXPECT_EQ(change.before, "while (a < b) {");
  EXPECT_EQ(change.after, "while (a <= b) {");
}

TEST(SourceChange, SaysThatAStatementIsDropped) {
  EXPECT_EQ(describe_change("if a: f()\n", {6, 3, "pass"}).description, "`f()` is dropped");
}

}  // namespace
}  // namespace gauntlet::author
