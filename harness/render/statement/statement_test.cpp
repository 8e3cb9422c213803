#include "render/statement/statement.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/text.hpp"

namespace gauntlet::render {
namespace {

class Statement : public testing::Test {
 protected:
  std::string html(const std::string& ending, std::string_view text) {
    const fs::path file = folder_ / ("statement" + ending);
    write_file(file, text);
    return std::string(trim(statement_html(file, folder_, warnings_)));
  }

  TempDir scratch_;
  fs::path folder_ = fs::canonical(scratch_.path()) / "problem";
  std::vector<Diagnostic> warnings_;
};

TEST_F(Statement, FormulasAreNotReadAsMarkdown) {
  EXPECT_EQ(html(".md", R"($a_1*b_2*\{c\}<d$ and *e*)"),
            R"(<p><span class="formula">a_1*b_2*\{c\}&lt;d</span> and <em>e</em></p>)");
  EXPECT_EQ(html(".md", "$$\nx\n$$"), R"(<p><span class="formula display">x</span></p>)");
  EXPECT_TRUE(contains(html(".md", "|a|\n|-|\n|$n$|"), R"(<td><span class="formula">n<)"));
}

TEST_F(Statement, PricesAndCodeAreNoFormulas) {
  for (const char* const text : {"$5 or $6", "$5-$6", "`$a$`", "$5 for `a$`", R"(\$a\$)"}) {
    EXPECT_EQ(formula_script(html(".md", text)), "") << text;
  }
  EXPECT_NE(formula_script(html(".md", "$5$")), "");
}

TEST_F(Statement, MarkdownKeepsHarmlessTagsAndShowsOthersAsText) {
  EXPECT_EQ(html(".md", "2<sup onclick=x>31</sup> vector<int><!-- the trick -->"),
            "<p>2<sup>31</sup> vector&lt;int&gt;</p>");
  EXPECT_EQ(html(".md", "[a](javascript:x) [b](secret/1.in) [c](https://example.org)"),
            R"(<p>a b <a href="https://example.org">c</a></p>)");
  EXPECT_EQ(warnings_.size(), 2U);
}

TEST_F(Statement, OnlyPicturesOfTheProblemComeAlong) {
  write_file(folder_ / "a b.png", "Many");
  write_file(folder_ / "1.ans", "secret");
  write_file(folder_ / "../outside.png", "secret");
  fs::create_symlink("1.ans", folder_ / "link.png");
  EXPECT_EQ(html(".md", "![one](a%20b.png) ![x](1.ans) ![y](../outside.png) ![z](link.png)"),
            R"(<p><img src="data:image/png;base64,TWFueQ==" alt="one"> [x] [y] [z]</p>)");
  EXPECT_EQ(warnings_.size(), 3U);
}

TEST_F(Statement, HtmlKeepsItsText) {
  EXPECT_EQ(html(".html",
                 "<html><title>t</title><SCRIPT>a<b</SCRIPT><p class='>'>1 < 2 &amp; "
                 "\\(a&lt;b\\)</div></i><table>"),
            "<p>1 &lt; 2 &amp; <span class=\"formula\">a&lt;b</span><p></p><table></table></p>");
}

TEST_F(Statement, HiddenElementsStayHidden) {
  EXPECT_EQ(html(".html",
                 "<style>@media print{b{display:none}} i,.key{display: none}</style>"
                 "<div hidden><div>x</div><br>1 < 2</div><b title='not hidden'>a</b>"
                 "<span class='big key'>x</span><u style = 'DISPLAY : none'>x</u>"
                 "<ul><li hidden>x<li>b<li hidden>x</ul>c"),
            "<b>a</b><ul><li>b</li></ul>c");
  EXPECT_EQ(html(".md", "a<span hidden>x `x` $x$ ![x](x.png)</span>b"), "<p>ab</p>");
}

TEST_F(Statement, APictureKeepsItsWidth) {
  EXPECT_EQ(
      html(".html", "<img src=data:image/png, width=50%><img width='9px' src=data:image/png,>"),
      R"(<img src="data:image/png," alt="" width="50%">)"
      R"(<img src="data:image/png," alt="" width="9">)");
}

TEST_F(Statement, LatexLosesItsCommentsAndNamesWhatIsUnknown) {
  EXPECT_EQ(html(".tex",
                 "\\problemname{Sum}% the trick\n5\\% of $ n $\\begin{itemize}\\item "
                 "\\texttt{--all}\\end{itemize}\\odd{x}"),
            "<h1>Sum</h1>5% of <span class=\"formula\">n</span><ul><li> <code>--all</code></ul>"
            "\\odd{x}");
  ASSERT_EQ(warnings_.size(), 1U);
  EXPECT_TRUE(contains(warnings_[0].cause, "\\odd"));
}

TEST_F(Statement, LegacyEncodingsAreRead) {
  EXPECT_EQ(html(".md", "# \xC6\xE5\xC5\xCC\xCE\xCA\xCC\xE2\r\n"), "<h1>棋盘问题</h1>");
}

// The word "evil" stands for any tag, attribute or address that must not get through.
TEST_F(Statement, NoMixOfPiecesGivesAnActiveTag) {
  const std::vector<std::string> pieces = split(
      "<evil>,<b evil=1>,<a href=evil:x>,<a href=\"https://a\"evil=1>,<img src=x evil=1>,"
      "[a](evil:x),![a](evil:x),<evil:x>,<,>,</,<!--,-->,\",',=,evil,$,$$,\\(,\\),`,\n,\n\n, ,"
      "|a|\n|-|\n|,[,](,),![,&,&amp;,{,},\\,\\begin{,\\verb,\\url{,\\emph{,\\begin{tabular},%,"
      "```math\n,<pre>,</b>,<b hidden>,<li hidden>",
      ',');
  std::mt19937 random(14);
  for (int round = 0; round < 900; ++round) {
    std::string text;
    for (auto count = random() % 12; count > 0; --count) text += pieces[random() % pieces.size()];
    const std::string made = html(std::vector{".md", ".html", ".tex"}[round % 3], text);
    for (std::size_t at = 0; (at = made.find('<', at)) != std::string::npos; ++at) {
      const std::size_t end = made.find('>', at);
      ASSERT_NE(end, std::string::npos) << text;
      const std::vector<std::string> parts = split(made.substr(at, end - at), '"');
      ASSERT_EQ(parts.size() % 2, 1U) << text;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        const bool is_address =
            i % 2 == 1 && (parts[i - 1].ends_with("href=") || parts[i - 1].ends_with("src="));
        ASSERT_FALSE(i % 2 == 0 && contains(parts[i], "evil")) << text;
        ASSERT_FALSE(is_address && parts[i].starts_with("evil")) << text;
      }
    }
  }
}

}  // namespace
}  // namespace gauntlet::render
