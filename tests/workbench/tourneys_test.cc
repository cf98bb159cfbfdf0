#include <filesystem>

#include "absl/strings/str_cat.h"
#include "tests/workbench/sample_jobs.h"
#include "workbench/library/whole_library.h"

namespace miner {
namespace {

constexpr const char* kSoundEntry = "8/8/8/8/8/1k6/6P1/7K w - - 0 1";
constexpr const char* kDrawnEntry = "k7/8/8/8/8/8/P7/K7 w - - 0 1";

std::string EntryPgn(const std::string& composer, const std::string& fen) {
  return absl::StrCat("[White \"", composer, "\"]\n[Result \"1-0\"]\n[FEN \"", fen,
                      "\"]\n\n1-0\n\n");
}

struct Tourneys : testing::Test, ScratchWorkbench {
  std::vector<int> Add(const std::string& text, std::optional<int> corrects = std::nullopt) {
    return Do(AddEntriesRequest{id, {"entry.pgn", {}, text}, corrects});
  }

  void Amend(const Amendment& amendment) {
    Job job;
    ASSERT_OK(workbench.Run(AmendTourneyRequest{id, amendment}, job));
  }

  std::vector<TourneyEntry> Entries() { return Do(OpenTourneyRequest{id}).state.entries; }

  // Gives the labels of the studies that had to be judged.
  std::string Check(const Listener<std::string>& judged = nullptr) {
    std::string labels;
    const auto write = [&](const CheckRequest& /*judging*/, std::span<const CheckedEntry> parts) {
      for (const CheckedEntry& part : parts) labels += part.Label() + " ";
      return std::string(VerdictName(parts.front().verdict));
    };
    const auto compare = [](std::span<const EntryLikeness> likenesses) {
      std::string pairs;
      for (const auto& [entry, other] : likenesses)
        absl::StrAppend(&pairs, entry, "~", Number(other.study.id), " ");
      return pairs;
    };
    Do(CheckTourneyRequest{{id}, false, write, compare, judged});
    return labels;
  }

  TourneyId id = Do(BeginTourneyRequest{"Jubilee"});
};

using Numbers = std::vector<int>;
using Changes = std::vector<std::string>;

TEST_F(Tourneys, NumbersStayThroughWithdrawalsAndCorrections) {
  EXPECT_EQ(Add(EntryPgn("A", kSoundEntry) + EntryPgn("B", "8/9 w")), (Numbers{1, 2}));
  Amend({.entry = 1, .withdrawn = true});
  EXPECT_EQ(Add(EntryPgn("C", kDrawnEntry)), Numbers{3});
  EXPECT_FALSE(Entries()[1].latest().IsReadable());
  EXPECT_EQ(Entries()[1].latest().faulty_text, EntryPgn("B", "8/9 w"));
  EXPECT_EQ(Add(kPawnStudy, 2), Numbers{2});
  const TourneyEntry corrected = Entries()[1];
  EXPECT_EQ(corrected.versions.size(), 2U);
  EXPECT_EQ(corrected.latest().Heading().ComposerText(), "B");
  EXPECT_EQ(Check(), "2 3 ");
}

TEST_F(Tourneys, WhatIsNoNewEntryIsRefusedAndTakesNoNumber) {
  const std::string first = EntryPgn("A", kSoundEntry);
  Add(first);
  for (const auto& [text, corrects, cause] :
       std::vector<std::tuple<std::string, std::optional<int>, const char*>>{
           {first, std::nullopt, "already: see entry 1"},
           {"Dear judge", std::nullopt, "entry.pgn"},
           {"", std::nullopt, "holds no study"},
           {first + first, 1, "a correction is one study"},
           {first, 2, "no entry 2"}}) {
    Job job;
    const auto added = workbench.Run(AddEntriesRequest{id, {"entry.pgn", {}, text}, corrects}, job);
    EXPECT_TRUE(Contains(std::string(added.status().message()), cause));
  }
  EXPECT_EQ(Add(kPawnStudy), Numbers{2});
}

TEST_F(Tourneys, OnlyWhatHasChangedIsCheckedAgain) {
  Add(EntryPgn("Réti", kSoundEntry));
  Add(EntryPgn("\xCA\xEE\xF0\xEE\xEB\xFC", kDrawnEntry));
  EXPECT_EQ(Check(), "1 2 ");
  EXPECT_EQ(Check(), "");

  Amend({.encoding = "cp1251"});
  EXPECT_EQ(Entries()[1].latest().Heading().ComposerText(), "Король");
  EXPECT_EQ(Entries()[0].stale, Changes{});
  EXPECT_EQ(Entries()[1].stale, Changes{"reading"});
  EXPECT_EQ(Check(), "2 ");

  Amend({.tolerance = Tolerance::Strict()});
  EXPECT_EQ(Entries()[0].stale, Changes{"tolerance"});
  EXPECT_EQ(Check(), "1 2 ");

  Do(ImportSourceRequest{{"known.pgn", {}, EntryPgn("Known", kSoundEntry)}});
  EXPECT_EQ(Entries()[0].stale, Changes{"corpus"});
}

TEST_F(Tourneys, ACorrectionNeverShowsTheVerdictBeforeIt) {
  Add(EntryPgn("A", kDrawnEntry));
  Check();
  EXPECT_EQ(Entries()[0].verdict.value().text, "bust");
  Add(EntryPgn("A", kSoundEntry), 1);
  EXPECT_FALSE(Entries()[0].verdict);
}

TEST_F(Tourneys, ACheckTakesUpAnEntryThatArrivesMeanwhile) {
  Add(EntryPgn("A", kDrawnEntry));
  const auto send_another = [&](const std::string& /*verdict*/) {
    if (Entries().size() == 1) Add("[Twins \"b) wKh1 to g1\"]\n" + EntryPgn("B", kSoundEntry));
    return absl::OkStatus();
  };
  EXPECT_EQ(Check(send_another), "1 2a 2b ");
}

TEST_F(Tourneys, EntriesAreComparedWithEachOtherEvenIfMirroredOrTheSameInAll) {
  const std::string first = EntryPgn("A", kSoundEntry);
  Add(first + EntryPgn("B", kDrawnEntry) + EntryPgn("C", "8/8/8/8/8/6k1/1P6/K7 w - - 0 1") + first);
  Amend({.entry = 3, .withdrawn = true});
  Check();
  EXPECT_EQ(Do(OpenTourneyRequest{id}).likenesses, "1~4 4~1 ");
  Amend({.entry = 3, .withdrawn = false});
  EXPECT_EQ(Do(OpenTourneyRequest{id}).likenesses, std::nullopt);
  Check();
  EXPECT_TRUE(Contains(Do(OpenTourneyRequest{id}).likenesses.value(), "3~1 3~4 "));
}

TEST_F(Tourneys, DamagedVerdictsAreMadeAgain) {
  Add(EntryPgn("A", kDrawnEntry));
  Check();
  std::string bytes = folder.Read("data/verdicts.sqlite");
  folder.Write("data/verdicts.sqlite", bytes.replace(bytes.find("bust"), 4, "good"));
  EXPECT_FALSE(Entries()[0].verdict);
  folder.Write("data/verdicts.sqlite", std::string(5000, 'x'));
  EXPECT_EQ(Check(), "1 ");
  EXPECT_EQ(Check(), "");
}

TEST_F(Tourneys, ARemovedOneLeavesNoTraceInTheLibraryOrTheVerdicts) {
  Add(EntryPgn("Secretive", kDrawnEntry));
  Check();
  Job job;
  ASSERT_OK(workbench.Run(RemoveTourneyRequest{id}, job));
  EXPECT_EQ(folder.Read("data/library.sqlite").find("Secretive"), std::string::npos);
  EXPECT_EQ(folder.Read("data/verdicts.sqlite").find("bust"), std::string::npos);
}

TEST_F(Tourneys, ABackupBringsLaterAmendmentsOrElseACopy) {
  Job job;
  const auto backup = [&] { return Unwrap(WholeLibrary(folder.path() / "data", job)); };
  const ScratchWorkbench other;
  const auto put_back = [&](const LibraryContents& contents) {
    return Unwrap(RestoreLibrary(other.folder.path() / "data", contents, job)).tourneys;
  };
  Add(EntryPgn("A", kSoundEntry));
  const LibraryContents early = backup();
  Amend({.entry = 1, .distinction = "Prize"});
  EXPECT_EQ(put_back(early), 1U);
  EXPECT_EQ(put_back(backup()), 1U);
  EXPECT_EQ(put_back(early), 0U);
  EXPECT_EQ(other.Do(OpenTourneyRequest{id}).state.Awarded().size(), 1U);
  EXPECT_EQ(other.Do(ListTourneysRequest()).size(), 1U);

  ASSERT_OK(other.workbench.Run(AmendTourneyRequest{id, {.judge = "One"}}, job));
  Amend({.judge = "Another"});
  EXPECT_EQ(put_back(backup()), 1U);
  EXPECT_EQ(other.Do(ListTourneysRequest()).size(), 2U);
}

}  // namespace
}  // namespace miner
