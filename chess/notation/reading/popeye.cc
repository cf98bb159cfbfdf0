#include "chess/notation/reading/popeye.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/reading/problem.h"
#include "chess/notation/reading/record_builder.h"
#include "chess/notation/spelling.h"
#include "chess/notation/study.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

constexpr std::size_t kLongestProblem = 256 << 10;

enum class PopeyeCommand : std::uint8_t {
  kBegin,
  kNext,
  kEnd,
  kAuthor,
  kOrigin,
  kTitle,
  kRemark,
  kProtocol,
  kPieces,
  kForsyth,
  kStipulation,
  kStructured,
  kOption,
  kCondition,
  kTwin,
  kZero,
  kNone
};

PopeyeCommand CommandNamed(std::string_view word) {
  constexpr std::array kNames = {"beginproblem", "nextproblem", "endproblem",  "author",
                                 "origin",       "title",       "remark",      "protocol",
                                 "pieces",       "forsyth",     "stipulation", "sstipulation",
                                 "option",       "condition",   "twin",        "zeroposition"};
  const auto* const name = std::find_if(
      kNames.begin(), kNames.end(), [&](const char* known) { return Abbreviates(word, known); });
  return static_cast<PopeyeCommand>(name - kNames.begin());
}

std::string_view TakeFirstWord(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(kBlanks));
  line = Trimmed(line.substr(word.size()));
  return word;
}

void Join(std::string& text, absl::string_view separator, std::string_view more) {
  absl::StrAppend(&text, text.empty() ? "" : separator, ToAbsl(more));
}

class PopeyeProblem {
 public:
  explicit PopeyeProblem(std::string place) : problem_{std::move(place)} {}

  // Takes words from the line. False once the problem has ended.
  bool Read(std::string_view& line) {
    size_ += line.size();
    while (!line.empty()) {
      const std::string_view word = TakeFirstWord(line);
      const PopeyeCommand command = CommandNamed(word);
      if (command == PopeyeCommand::kNext || command == PopeyeCommand::kEnd) return false;
      if (size_ > kLongestProblem) {
        problem_.Refuse(absl::StrCat("a problem may take at most ", kLongestProblem, " bytes"));
      } else if (command == PopeyeCommand::kNone || BelongsToTwin(command, line)) {
        ReadArgument(std::string(word));
      } else {
        Begin(command, line);
      }
    }
    return true;
  }

  [[nodiscard]] bool IsEmpty() const {
    return problem_.men.Occupied().Empty() && problem_.stipulation.empty() && problem_.fault.ok();
  }

  GameRecord Record(const ReadingOptions& options) && {
    if (problem_.men.Occupied().Empty()) problem_.Refuse("the problem has no Pieces");
    if (!authors_.empty()) problem_.tags.push_back({"White", authors_});
    if (!origin_.empty()) problem_.tags.push_back({"Event", origin_});
    if (YearIn(origin_)) problem_.tags.push_back(DateTag(origin_));
    return RecordOf(std::move(problem_), options);
  }

 private:
  // There "rem" is short for Remove too.
  [[nodiscard]] bool BelongsToTwin(PopeyeCommand command, std::string_view rest) const {
    if (current_ != PopeyeCommand::kTwin && current_ != PopeyeCommand::kZero) return false;
    return command == PopeyeCommand::kStipulation || command == PopeyeCommand::kStructured ||
           command == PopeyeCommand::kCondition ||
           (command == PopeyeCommand::kRemark && Square::Parse(rest.substr(0, 2)));
  }

  void Begin(PopeyeCommand command, std::string_view& line) {
    switch (command) {
      case PopeyeCommand::kAuthor:
        return Join(authors_, "; ", std::exchange(line, {}));
      case PopeyeCommand::kOrigin:
        return Join(origin_, ", ", std::exchange(line, {}));
      case PopeyeCommand::kTitle:
      case PopeyeCommand::kRemark:
        return Join(problem_.remarks, "; ", std::exchange(line, {}));
      case PopeyeCommand::kZero:
        problem_.is_zero_position = true;
        [[fallthrough]];
      case PopeyeCommand::kTwin:
        problem_.twins.emplace_back();
        break;
      case PopeyeCommand::kStipulation:
        problem_.stipulation.clear();
        break;
      default:
        break;
    }
    current_ = command;
  }

  void ReadArgument(const std::string& word) {
    switch (current_) {
      case PopeyeCommand::kPieces:
        return ReadMen(word);
      case PopeyeCommand::kForsyth:
        return ReadForsyth(word);
      case PopeyeCommand::kStipulation:
      case PopeyeCommand::kStructured:
        return Join(problem_.stipulation, " ", absl::AsciiStrToLower(word));
      case PopeyeCommand::kOption:
        return Join(problem_.options, " ", word);
      case PopeyeCommand::kCondition:
        return problem_.Refuse("the condition " + Quoted(word) + " is not orthodox chess");
      case PopeyeCommand::kTwin:
      case PopeyeCommand::kZero:
        return Join(problem_.twins.back(), " ", word);
      case PopeyeCommand::kProtocol:
        return;
      default:
        return problem_.Refuse(Quoted(word) + " is none of Popeye's commands");
    }
  }

  void ReadMen(const std::string& word) {
    if (Abbreviates(word, "white") || Abbreviates(word, "black")) {
      color_ = Abbreviates(word, "white") ? Color::kWhite : Color::kBlack;
    } else if (color_) {
      problem_.AddMen(*color_, word);
    } else {
      problem_.Refuse("Pieces must begin with White or Black, not " + Quoted(word));
    }
  }

  void ReadForsyth(const std::string& word) {
    if (word.find_first_not_of("KQRBSPkqrbsp12345678/") != std::string::npos)
      return problem_.Refuse(Quoted(word) + " holds a man that is not orthodox; the knight is S");
    const absl::StatusOr<Setup> setup = ParseSetup(word);
    problem_.fault.Update(setup.status());
    if (setup.ok()) problem_.men = setup->board;
  }

  Problem problem_;
  PopeyeCommand current_ = PopeyeCommand::kNone;
  std::optional<Color> color_;
  std::string authors_;
  std::string origin_;
  std::size_t size_ = 0;
};

}  // namespace

bool IsPopeyeLine(std::string_view line) {
  line = Trimmed(line);
  const std::string_view word = TakeFirstWord(line);
  return CommandNamed(word) == PopeyeCommand::kBegin &&
         (line.empty() || CommandNamed(TakeFirstWord(line)) != PopeyeCommand::kNone);
}

std::optional<GameRecord> ReadPopeyeProblem(TextInput& input) {
  std::optional<PopeyeProblem> problem;
  for (std::string line; input.ReadLine(line);) {
    line = SingleSpaced(std::move(line));
    std::string_view rest = line;
    if (rest.empty()) continue;
    if (!problem) problem.emplace(input.Place());
    if (problem->Read(rest)) continue;
    if (!rest.empty()) input.UnreadLine(std::string(rest));
    if (!problem->IsEmpty()) break;
    problem.reset();
  }
  if (!problem || problem->IsEmpty() || !input.status().ok()) return std::nullopt;
  return std::move(*problem).Record(input.options());
}

}  // namespace miner
