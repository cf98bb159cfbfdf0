// The input is read as a file of studies of any kind, in English and in a language and encoding
// that its size chooses. Every game that is accepted must survive being written as PGN and read
// again.
#include "chess/notation/pgn_writer.h"
#include "chess/notation/study.h"
#include "chess/notation/study_reader.h"
#include "chess/notation/zugzwang_file.h"
#include "fuzz/fuzzing.h"

namespace {

void ReadAndWrite(const std::string& bytes, const miner::ReadingOptions& options) {
  miner::StudyReader reader(miner::TextInput::FromBytes(bytes, "input", options));
  while (const std::optional<miner::GameRecord> record = reader.Next()) {
    if (!record->fault.ok()) continue;
    const miner::Game& game = record->game.value();
    const absl::StatusOr<miner::Game> again = miner::ParsePgn(miner::ToPgn(game));
    miner::Require(again.ok() && again->start() == game.start());
    miner::Require(miner::ToMoveText(*again) == miner::ToMoveText(game));
    miner::Require(miner::SolutionLines(*again).size() == miner::SolutionLines(game).size());
    miner::Require(miner::HeadingOf(*again).composers == miner::HeadingOf(game).composers);
    miner::Require(!miner::AsZugzwang(game) ||
                   miner::AsZugzwang(*again) == miner::AsZugzwang(game));
  }
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::array kEncodings = {"", "", "UTF-8", "WINDOWS-1251"};
  const std::string bytes(data, data + size);
  ReadAndWrite(bytes, {});
  ReadAndWrite(bytes, {.encoding = kEncodings[size % kEncodings.size()],
                       .language = miner::LanguageOfSize(size)});
  return 0;
}
