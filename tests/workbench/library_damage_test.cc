// Whatever befalls the library's file, it is noticed, and what can be had back is.
#include <filesystem>
#include <fstream>
#include <set>

#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/sqlite/database.h"
#include "tests/support/random_chess.h"
#include "tests/workbench/sample_jobs.h"
#include "workbench/library/backups.h"
#include "workbench/library/whole_library.h"

namespace miner {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLibraryPage = 4096;

struct DamagedLibrary : testing::Test, ScratchWorkbench, Progress {
  void Warn(std::string_view message) override { warnings += message; }

  // Over several pages, with a tourney that needs pages of its own, and a study that was removed.
  void Fill() {
    for (int study = 0; study < 6; ++study) {
      std::optional<VersionName> name;
      for (int version = 0; version < 3; ++version) {
        name = Do(SaveStudyRequest{absl::StrCat(study, "/", version, std::string(700, 'x')), name});
      }
    }
    const std::string pgn = "[FEN \"Ke1 Pe2 - Ke8\"]\n{" + std::string(9000, 'y') + "} *";
    Do(KeepTourneyRequest{{"award.pgn", {}, pgn}});
    Job job;
    ASSERT_OK(workbench.Run(RemoveStudyRequest{StudyId{6}}, job));
  }

  // A line for each version and tourney.
  std::set<std::string> Contents() {
    warnings.clear();
    Job job({}, this);
    const LibraryContents contents = Unwrap(WholeLibrary(folder.path() / "data", job));
    std::set<std::string> lines;
    for (const auto& history : contents.studies) {
      for (const auto& [name, saved, text] : history) {
        lines.insert(
            absl::StrCat(static_cast<int>(name.study), " ", name.number, " ", saved, text));
      }
    }
    for (const auto& [id, saved, source, amendments] : contents.tourneys) {
      lines.insert(absl::StrCat(static_cast<int>(id), saved, source.text, *source.contents));
      for (const auto& [made, text, file] : amendments) lines.insert(made + text + file);
    }
    return lines;
  }

  [[nodiscard]] fs::path File() const { return folder.path() / "data" / "library.sqlite"; }
  [[nodiscard]] LibraryBackups Backups() const { return LibraryBackups(folder.path() / "data"); }
  std::string Bytes() { return folder.Read("data/library.sqlite"); }
  void Overwrite(const std::string& bytes) { folder.Write("data/library.sqlite", bytes); }

  static std::string WithZeroedPage(std::string bytes, std::size_t at) {
    return bytes.replace(at, kLibraryPage, kLibraryPage, '\0');
  }

  void MakeItFirstVersion() {
    ASSERT_OK(
        Unwrap(Database::Open(File()))
            .RunScript("ALTER TABLE versions DROP checksum; ALTER TABLE tourneys DROP checksum;"
                       "DROP TABLE total; DROP TABLE repairs; DROP TABLE amendments;"
                       "PRAGMA user_version = 1; VACUUM"));
    fs::remove_all(Backups().folder());
  }

  // As if they had been made on an earlier day.
  void AgeBackups() {
    for (const fs::path& backup : Backups().NewestFirst()) {
      fs::rename(backup, backup.parent_path() /
                             (backup.stem().string().substr(0, 7) + "2001-01-01.sqlite"));
    }
  }

  std::string warnings;
};

TEST_F(DamagedLibrary, LosesNothingWhicheverPageIsZeroedOrCutOff) {
  Fill();
  Do(AddEntriesRequest{TourneyId{1}, {"late.txt", {}, "Kd1 Pc3 - Kf8"}});
  const std::set<std::string> whole = Contents();
  ASSERT_EQ(whole.size(), 18U);
  const std::string bytes = Bytes();
  for (std::size_t at = 0; at < bytes.size(); at += kLibraryPage) {
    for (const std::string& damaged : {WithZeroedPage(bytes, at), bytes.substr(0, at)}) {
      Overwrite(damaged);
      ASSERT_EQ(Contents(), whole) << at;
      // A free page holds nothing.
      if (Bytes() != damaged) {
        EXPECT_TRUE(Contains(warnings, "nothing was lost")) << at;
      }
    }
  }
  // The id of the study that was removed stays used.
  EXPECT_EQ(Do(SaveStudyRequest{"new"}).study, StudyId{7});
}

TEST_F(DamagedLibrary, LosesNothingWhicheverByteChanges) {
  Fill();
  const std::set<std::string> whole = Contents();
  const std::string bytes = Bytes();
  // Those of the header say whose file it is, and a change there is refused.
  constexpr std::size_t kHeader = 100;
  std::vector<std::size_t> telling;
  for (std::size_t at = kHeader; at < bytes.size(); ++at) {
    if (bytes[at] != 0 && (bytes[at] != bytes[at - 1] || at % 200 == 0)) telling.push_back(at);
  }
  ForManySeeds([&](std::uint64_t seed) {
    RandomChess random(seed);
    std::string damaged = bytes;
    const std::size_t at = telling[random.Below(telling.size())];
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << random.Below(8)));
    Overwrite(damaged);
    EXPECT_EQ(Contents(), whole) << at;
  });
}

TEST_F(DamagedLibrary, GoesOnSavingAndKeepsTheDamagedFile) {
  Fill();
  const std::string damaged = WithZeroedPage(Bytes(), 0);
  Overwrite(damaged);
  EXPECT_EQ(Do(SaveStudyRequest{"more", VersionName{StudyId{2}, 3}}).number, 4);
  EXPECT_EQ(Contents().size(), 17U);
  const fs::path kept = warnings.substr(warnings.find(Backups().folder().string()));
  EXPECT_EQ(Unwrap(ReadWholeFile(kept)), damaged);
}

TEST_F(DamagedLibrary, AChangedTextIsNeverGivenOutEvenWithoutABackup) {
  Fill();
  std::set<std::string> others = Contents();
  ASSERT_EQ(std::erase_if(others, [](const auto& line) { return line.starts_with("3 2 "); }), 1U);
  fs::remove_all(Backups().folder());
  std::string bytes = Bytes();
  bytes[bytes.find("2/1xxx") + 9] = 'z';
  Overwrite(bytes);
  EXPECT_EQ(Contents(), others);
  EXPECT_TRUE(Contains(warnings, "may be missing"));
}

TEST_F(DamagedLibrary, AnOlderBackupMakesUpForADamagedOne) {
  Fill();
  AgeBackups();
  Do(SaveStudyRequest{"today"});
  const std::set<std::string> whole = Contents();
  const fs::path newest = Backups().NewestFirst().front();
  for (const fs::path& path : {File(), newest}) {
    std::string bytes = Unwrap(ReadWholeFile(path));
    bytes[bytes.find("2/1xxx") + 9] = 'z';
    std::ofstream(path, std::ios::binary) << bytes;
  }
  EXPECT_EQ(Contents(), whole);
  EXPECT_TRUE(Contains(warnings, "nothing was lost"));
}

TEST_F(DamagedLibrary, OneOfTheFirstVersionIsMigratedOrElseSalvaged) {
  Fill();
  const std::set<std::string> whole = Contents();
  MakeItFirstVersion();
  const std::string bytes = Bytes();
  EXPECT_EQ(Contents(), whole);
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(Backups().NewestFirst().size(), 1U);

  const std::size_t page = bytes.find("2/1xxx") / kLibraryPage * kLibraryPage;
  std::set<std::string> elsewhere = whole;
  std::erase_if(elsewhere, [&](const std::string& line) {
    const std::size_t text = line.find('/');
    return text != std::string::npos && bytes.find(line.substr(text - 1)) - page < kLibraryPage;
  });
  ASSERT_GE(elsewhere.size(), 11U);
  fs::remove_all(Backups().folder());
  Overwrite(WithZeroedPage(bytes, page));
  EXPECT_EQ(Contents(), elsewhere);
  EXPECT_TRUE(Contains(warnings, "may be missing"));
}

TEST_F(DamagedLibrary, OneOfTheSecondVersionIsMigratedWithItsTourney) {
  Fill();
  const std::set<std::string> whole = Contents();
  for (const fs::path& path : {File(), Backups().NewestFirst().front()}) {
    ASSERT_OK(
        Unwrap(Database::Open(path)).RunScript("DROP TABLE amendments; PRAGMA user_version = 2"));
  }
  EXPECT_EQ(Contents(), whole);
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(Do(AddEntriesRequest{TourneyId{1}, {"late.txt", {}, "Kd1 Pc3 - Kf8"}}), std::vector{2});
}

TEST_F(DamagedLibrary, BackupsRollByTheDayAndEachIsALibrary) {
  for (int day = 1; day <= 7; ++day) {
    AgeBackups();
    for (const char* const time : {"morning", "night"})
      Do(SaveStudyRequest{absl::StrCat(day, time)});
  }
  const std::vector<fs::path> backups = Backups().NewestFirst();
  ASSERT_EQ(backups.size(), LibraryBackups::kKept);
  fs::remove(File());
  EXPECT_TRUE(Contents().empty());
  EXPECT_TRUE(Contains(warnings, "copy " + backups.front().string()));
  fs::copy(backups[1], File());
  EXPECT_EQ(Contents().size(), 12U);
  // The library that it displaced is still there.
  EXPECT_TRUE(fs::exists(backups.front()));
}

TEST_F(DamagedLibrary, ABackupThatCannotBeMadeIsAWarningAndStopsNoSaving) {
  fs::create_directories(folder.path() / "data");
  folder.Write("data/library-backups", "in the way");
  Job job({}, this);
  ASSERT_OK(workbench.Run(SaveStudyRequest{"one"}, job));
  EXPECT_TRUE(Contains(warnings, "backup is not up to date"));
  EXPECT_EQ(Contents().size(), 1U);
}

}  // namespace
}  // namespace miner
