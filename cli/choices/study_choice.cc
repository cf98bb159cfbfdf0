#include "cli/choices/study_choice.h"

#include <limits>

#include "cli/choices/limit_choice.h"
#include "cli/choices/reading_choice.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

constexpr std::size_t kStudiesShownUnasked = 5;
constexpr std::size_t kAllStudies = std::numeric_limits<std::size_t>::max();

}  // namespace

void StudyChoice::Declare(Options& options, EngineChoice::Default engine) {
  options.Text("FEN", "", start_.source.text, "A position, or a file whose first study is taken")
      .Required();
  DeclareComposing(options, start_, budget_);
  DeclareNoLimit(options, budget_);
  engine_.Declare(options, engine);
  options.Number("top", top_,
                 "List only the best N (default: five in the terminal, all in other formats)");
  options.Flag("detail", detail_, "List the tables that were lacking, each with its budget");
  options.OutputFile("pgn", pgn_path_, "Write the studies, with tries and side lines");
  DeclareReading(options, start_.source.reading);
}

ComposingStart StudyChoice::Get(const Context& context) const {
  ComposingStart start = start_;
  start.engine = engine_.Get();
  start.rules = context.rules();
  if (!pgn_path_.empty()) start.written_out = top_.value_or(kAllStudies);
  return start;
}

std::size_t StudyChoice::TopToPrint(const Context& context) const {
  return top_.value_or(context.json() ? kAllStudies : kStudiesShownUnasked);
}

}  // namespace miner
