#include "engine/uci_engine.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "platform/files/file.h"
#include "platform/memory/machine.h"
#include "platform/status.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kTimeBetweenStopChecks{50};
// A search may be this many times slower than the engine has shown itself, and always as slow as
// 10,000 nodes a second.
constexpr int kSlowdownAllowed = 8;
constexpr std::chrono::nanoseconds kLeastTimeForANode = std::chrono::microseconds(100);
constexpr std::size_t kLongestQuotation = 80;
constexpr std::size_t kMostOptions = 1000;

std::string Printable(absl::string_view text) {
  return absl::CHexEscape(text.substr(0, kLongestQuotation));
}

// A line break would let the rest pass for a command.
bool HasControlCharacter(const std::string& text) {
  return std::any_of(text.begin(), text.end(), [](char letter) {
    return absl::ascii_iscntrl(static_cast<unsigned char>(letter));
  });
}

// A line for each table in a list of folders, with its size.
std::string SyzygyFilesIn(const std::string& folders) {
  std::string lines;
  for (const std::filesystem::path& folder : SplitPathList(folders)) {
    for (const auto& path : ListFolder(folder).value_or(std::vector<std::filesystem::path>())) {
      if (path.extension() != ".rtbw" && path.extension() != ".rtbz") continue;
      std::error_code ignored;
      absl::StrAppend(&lines, "\n", path.filename().string(), " ",
                      std::filesystem::file_size(path, ignored));
    }
  }
  return lines;
}

}  // namespace

absl::StatusOr<UciEngine> UciEngine::Start(EngineSetup setup) {
  UciEngine engine(std::move(setup));
  const std::optional<std::filesystem::path> program = FindProgram(engine.setup_.program);
  if (!program) return engine.Fault("was not found");
  auto process = ChildProcess::Start(*program);
  if (!process.ok()) return engine.Fault(std::string(process.status().message()));
  engine.process_ = *std::move(process);
  MINER_RETURN_IF_ERROR(engine.Greet());
  for (const EngineOption& option : engine.setup_.defaults) {
    MINER_RETURN_IF_ERROR(engine.SetOption(option, /*is_required=*/false));
  }
  for (const EngineOption& option : engine.setup_.options) {
    MINER_RETURN_IF_ERROR(engine.SetOption(option, /*is_required=*/true));
  }
  return engine;
}

absl::Status UciEngine::Greet() {
  name_ = Printable(setup_.program.filename().string());
  MINER_RETURN_IF_ERROR(Exchange("uci", setup_.patience, [this](std::string_view line) {
    absl::string_view rest = ToAbsl(line);
    if (absl::ConsumePrefix(&rest, "id name ")) name_ = Printable(rest);
    if (absl::ConsumePrefix(&rest, "option name ") && offered_.size() < kMostOptions) {
      offered_.push_back(absl::AsciiStrToLower(rest.substr(0, rest.find(" type "))));
    }
    return line == "uciok";
  }));
  identity_ = name_;
  return absl::OkStatus();
}

absl::Status UciEngine::SetOption(const EngineOption& option, bool is_required) {
  if (std::find(offered_.begin(), offered_.end(), absl::AsciiStrToLower(option.name)) ==
      offered_.end()) {
    if (!is_required) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("the engine ", name_, " has no option \"", Printable(option.name), "\""));
  }
  if (HasControlCharacter(option.value)) {
    return absl::InvalidArgumentError(absl::StrCat("the value of the engine's option ", option.name,
                                                   " holds a control character"));
  }
  const std::string command = absl::StrCat("setoption name ", option.name, " value ", option.value);
  absl::StrAppend(&identity_, "\n", command);
  if (absl::EqualsIgnoreCase(option.name, "SyzygyPath")) identity_ += SyzygyFilesIn(option.value);
  return Exchange(command + "\nisready", setup_.patience,
                  [](std::string_view line) { return line == "readyok"; });
}

absl::Status UciEngine::NewGame() {
  return Exchange("ucinewgame\nisready", setup_.patience,
                  [](std::string_view line) { return line == "readyok"; });
}

absl::StatusOr<std::optional<UciAnswer>> UciEngine::Go(const std::string& commands,
                                                       std::uint64_t nodes) {
  const std::chrono::duration<double> for_a_node =
      std::max(kSlowdownAllowed * time_for_a_node_, kLeastTimeForANode);
  const auto for_all = std::chrono::round<milliseconds>(for_a_node * static_cast<double>(nodes));
  UciAnswerReader reader;
  MINER_RETURN_IF_ERROR(Exchange(commands, setup_.patience + for_all,
                                 [&reader](std::string_view line) { return reader.Read(line); }));
  return reader.answer();
}

absl::StatusOr<UciAnswer> UciEngine::Search(const std::string& commands, std::uint64_t nodes) {
  MINER_ASSIGN_OR_RETURN(std::optional<UciAnswer> answer, Go(commands, nodes));
  if (!answer) return Fault("gave no score");
  return *std::move(answer);
}

absl::StatusOr<std::optional<UciAnswer>> UciEngine::SearchToLearnPace(const std::string& commands,
                                                                      std::uint64_t nodes) {
  MINER_ASSIGN_OR_RETURN(std::optional<UciAnswer> answer, Go(commands, nodes));
  time_for_a_node_ = last_wait_ / static_cast<std::int64_t>(nodes);
  return answer;
}

absl::Status UciEngine::Fault(std::string_view what) const {
  return absl::AbortedError(
      absl::StrCat("the engine ", setup_.program.string(), " ", ToAbsl(what),
                   last_words_.empty() ? "" : "; it last said \"" + Printable(last_words_) + "\""));
}

absl::Status UciEngine::Exchange(const std::string& commands, milliseconds patience,
                                 absl::FunctionRef<bool(std::string_view)> is_last) {
  using Clock = std::chrono::steady_clock;
  if (const absl::Status sent = process_->WriteLine(commands); !sent.ok()) {
    return Fault(std::string(sent.message()));
  }
  for (last_wait_ = {}; std::chrono::floor<milliseconds>(last_wait_) < patience;) {
    if (setup_.is_stopped && setup_.is_stopped()) return absl::CancelledError("stopped");
    const Clock::time_point before = Clock::now();
    const auto line = process_->ReadLine(kTimeBetweenStopChecks);
    // The time for which this process was suspended is not the engine's.
    last_wait_ += std::min<Clock::duration>(Clock::now() - before, 2 * kTimeBetweenStopChecks);
    if (!line.ok()) return Fault(std::string(line.status().message()));
    if (line->has_value()) {
      last_words_ = std::string(absl::StripAsciiWhitespace(line->value()));
      if (is_last(last_words_)) return absl::OkStatus();
    }
  }
  const std::string last = commands.substr(commands.rfind('\n') + 1);
  return Fault(
      absl::StrCat("did not answer \"", last.substr(0, last.find(' ')), "\" within ",
                   static_cast<double>(patience.count()) / 1000, " s",
                   setup_.advice_if_late.empty() ? "" : " (" + setup_.advice_if_late + ")"));
}

}  // namespace miner
