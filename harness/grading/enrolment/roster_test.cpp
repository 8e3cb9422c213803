#include <gtest/gtest.h>

#include <random>

#include "grading/enrolment/read_roster.hpp"
#include "support/error.hpp"
#include "support/tables/numbers.hpp"
#include "support/tables/times.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string random_text(std::mt19937& random, const std::vector<std::string>& pieces,
                        unsigned most) {
  std::string text;
  for (auto count = random() % most; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

Rows cells_of(const Csv& csv) {
  Rows rows;
  for (const CsvRow& row : csv.rows) rows.push_back(row.cells);
  return rows;
}

// Each person as "id/name", or the complaint.
std::string people_in(const std::string& text) {
  try {
    std::vector<std::string> people;
    for (const RosterEntry& person : read_roster(parse_csv(text, "r.csv"), "r.csv").entries) {
      people.push_back(person.id + "/" + person.name);
    }
    return join(people, " ");
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string in_utc(const std::string& text, const std::string& zone = "Asia/Shanghai") {
  const auto time = parse_time(text, zone);
  return time ? format_time(*time, "").substr(0, 19) : "nothing";
}

TEST(Csv, ReadsBackWhatItWrote) {
  std::mt19937 random(1);
  const std::vector<std::string> pieces = {"a", ",", ";", "\"", "\n", "\t", " ", "王", "|"};
  for (int round = 0; round < 300; ++round) {
    Rows rows(3, {"x", "y", "z"});
    for (auto& row : rows) row[random() % 3] = random_text(random, pieces, 6);
    EXPECT_EQ(cells_of(parse_csv(to_csv(rows, round % 2 == 0 ? ',' : ';'), "")), rows);
  }
}

TEST(Csv, NoCellBecomesAFormula) {
  EXPECT_EQ(to_csv({{"=1+1", " @x", "＋1", "-2+3", "-2.5", "-", "0412"}}),
            "\xEF\xBB\xBF'=1+1,' @x,'＋1,'-2+3,-2.5,-,0412\r\n");
}

TEST(Roster, IsReadAsSpreadsheetsSaveIt) {
  for (const char* text :
       {"id,name\n007,\"Alder, Rin\"\n", "Name;Student ID\rAlder, Rin;007\r",
        "sep=;\r\nClass list;\r\n;\r\n学号;姓名\r\n=\"007\"; Alder, Rin \r\n", "007\tAlder, Rin",
        "```csv\nid;name\n--;--\n007;Alder, Rin\n```\n",
        "LastName,FirstName,ID,SIS User ID,Section\nPoints Possible,,,,\nAlder,Rin,4,007,A",
        "Student|SID\nAlder, Rin|007\nAlder, Rin|007"}) {
    EXPECT_EQ(people_in(text), "007/Alder, Rin") << text;
  }
  EXPECT_EQ(people_in("OrgDefinedId,Last Name,First Name\n#007,Alder,Rin"), "007/Rin Alder");
}

TEST(Roster, SaysWhatIsWrongAndWhere) {
  EXPECT_PRED2(contains, people_in("id,name\n1,A\n\n1,B"), "r.csv:4: '1' is also on line 2");
  EXPECT_PRED2(contains, people_in("id,name\n2.02E+11,A"), "rounded");
  EXPECT_PRED2(contains, people_in("id,name\n1,\"A\n2,B"), "r.csv:2: a quote is never closed");
  EXPECT_PRED2(contains, people_in("colour,size\nred,1"), "no column is known");
  EXPECT_PRED2(contains, people_in("ID,Student,Section,Lab (1)\n1,A,B,"), "have been moved");
  EXPECT_PRED2(contains, people_in(""), "lists no students");
}

TEST(Roster, KnowsMoodlesWorksheetInAnyLanguage) {
  const Roster roster = read_roster(
      parse_csv("ID;Vollständiger Name;Status;Bewertung;Bestwertung;Geändert "
                "(Abgabe);Geändert (Bewertung)\n"
                "Teilnehmer/in73;Rin Alder;ok;;20,00;4.3.2026 09:08;-\nSumme;;;;20,00\n",
                ""),
      "");
  const LmsSheet sheet = roster.sheet.value_or(LmsSheet{});
  EXPECT_EQ(std::tuple(sheet.lms, sheet.grade_column, sheet.points, sheet.decimal_comma),
            std::tuple("moodle", 3U, 20.0, true));
  const RosterEntry& person = roster.entries.at(0);
  EXPECT_EQ(join({person.lms_id, person.name, person.submitted}, "/"),
            "73/Rin Alder/4.3.2026 09:08");
}

TEST(Numbers, AreReadInEveryLocalesSpelling) {
  const auto value = [](const char* text) {
    return parse_local_number(text).value_or(LocalNumber{.value = -1}).value;
  };
  for (const char* text : {"1234.5", "1234,50", "1,234.50", "1.234,50", "1 234,50", "1\u00A0234,50",
                           "1\u202F234,50", "1'234.50", "1’234.50", "١٬٢٣٤٫٥٠", "۱۲۳۴٫۵",
                           "१,२३४.५०", "１２３４．５", "\u200F1234.5 "}) {
    EXPECT_EQ(value(text), 1234.5) << text;
  }
  EXPECT_EQ(value("1,00,000.00"), 100000);
  EXPECT_EQ(value("1.000.000"), 1000000);
  for (const char* text : {"", "-", ".", "4.3.2026", "1 2", "1,2.5", "85%", "1e3", "B+"}) {
    EXPECT_EQ(value(text), -1) << text;
  }
}

// The grade column of the file to upload, before any grade is filled in, and its points.
std::string canvas_column(const std::string& points) {
  const std::string text =
      "Student;ID;Section;L (1)\nPoints Possible;;;" + points + "\nA;1;S;" + points;
  const LmsSheet sheet =
      read_roster(parse_csv(text, ""), "", {.title = "L"}).sheet.value_or(LmsSheet{});
  std::string column;
  for (const auto& row : sheet.rows) column += row.back() + "|";
  return column + format_number(sheet.points);
}

TEST(Roster, AnUploadNeverChangesThePointsInCanvas) {
  EXPECT_EQ(canvas_column("10,50"), "L (1)|10,50|10,50|10.5");
  EXPECT_EQ(canvas_column("1,000.00"), "L (1)|1000|1000|1000");
  EXPECT_EQ(canvas_column("1\u00A0000,50"), "L (1)|1000,5|1000,5|1000.5");
  EXPECT_EQ(canvas_column("0.00"), "L (1)|0.00|0.00|100");
  EXPECT_EQ(canvas_column(""), "L (1)||100");
  EXPECT_THROW(canvas_column("1,000"), InputError);
  EXPECT_THROW(canvas_column("ten"), InputError);
}

TEST(Roster, MoodlesMaximumIsFoundInAClassOfOne) {
  const Csv csv =
      parse_csv("ID;Nom;Statut;Note;Max;M (a);M (b);Commentaire\nP 7;Al;ok;;20,000;-;-;5", "");
  const LmsSheet sheet = read_roster(csv, "").sheet.value_or(LmsSheet{});
  EXPECT_EQ(std::tuple(sheet.grade_column, sheet.points), std::tuple(3U, 20.0));
}

TEST(Roster, RandomTablesAreReadOrRefused) {
  std::mt19937 random(2);
  const std::vector<std::string> pieces = {"Student,ID,Section,L (1)\n",
                                           "Identifier,Grade,Maximum grade,a (b)\n",
                                           "id,name\n",
                                           "Participant 7",
                                           "Points Possible",
                                           ",",
                                           ",",
                                           "\n",
                                           "\"",
                                           "5",
                                           ";"};
  for (int round = 0; round < 2000; ++round) {
    EXPECT_NE(people_in(random_text(random, pieces, 12)), "");
  }
}

TEST(Times, AreReadAsEachLmsWritesThem) {
  for (const char* text :
       {"2026-03-04 21:08", "2026/3/4 21:08:00", "2026-03-04-21-08-00", "Mar 4, 2026 908 PM",
        "Wednesday, 4 March 2026, 9:08\u202FPM", "2026年03月4日 星期三 21:08", "4.3.2026 21:08",
        "2026年 三月 4日(三) 下午 9:08", "2026-03-04T06:08:00.365935-07:00",
        "2026-03-04 13:08:00.000000000 Z", "2026-03-04 14:08 UTC+1",
        "Mittwoch, 4. März 2026, 21:08", "4 mars 2026 21 h 08",
        "miércoles, 4 de marzo de 2026, 9:08 p. m.", "quarta-feira, 4 de março de 2026, 21:08",
        "4 mrt. 2026 2108", "٢٠٢٦-٠٣-٠٤ ٢١:٠٨"}) {
    EXPECT_EQ(in_utc(text), "2026-03-04 13:08:00") << text;
  }
  EXPECT_EQ(in_utc("3/14/2026 12:05 AM", "America/New_York"), "2026-03-14 04:05:00");
}

TEST(Times, NothingIsGuessed) {
  for (const char* text : {"3/4/2026 21:08", "2026-03-04", "2026-03-04 21:08 EST",
                           "2026-02-30 10:00", "2026-03-04 25:00", "4 jui 2026 10:00",
                           "2026年3月四日 下午 11:08", "3/14/26 10:00", "", "46085.88"}) {
    EXPECT_EQ(in_utc(text), "nothing") << text;
  }
  EXPECT_FALSE(is_time_zone("localtime"));
  EXPECT_FALSE(is_time_zone("Asia/Beijing"));
}

TEST(Times, ADeadlineLastsToTheEndOfWhatIsWritten) {
  const auto last_second = parse_time("2026-03-04 23:59:59", "+08:00");
  EXPECT_EQ(parse_deadline("2026-03-04", "+08:00"), last_second);
  EXPECT_EQ(parse_deadline("2026-03-04 23:59", "Asia/Shanghai"), last_second);
}

TEST(Times, WhatIsWrittenReadsBack) {
  std::mt19937 random(3);
  const std::vector<std::string> pieces = {"2026", "12",  "999999999999", "-", ":",
                                           " ",    "may", "pm",           "+", "z"};
  for (int round = 0; round < 2000; ++round) {
    const Instant time = parse_time(random_text(random, pieces, 14), "").value_or(86400 + random());
    EXPECT_EQ(parse_time(format_time(time, "Europe/Berlin"), ""), time);
  }
}

}  // namespace
}  // namespace gauntlet::grading
