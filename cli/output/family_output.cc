#include "cli/output/family_output.h"

#include "cli/output/output_file.h"
#include "platform/status.h"
#include "reports/csv/family_csv.h"
#include "reports/json/family_json.h"
#include "reports/pages/family_page.h"
#include "reports/pgn/study_pgn.h"
#include "reports/text/family_text.h"
#include "workbench/requests/mining_fields.h"

namespace miner {

void FamilyOutput::Declare(Options& options) {
  DeclareSelection(options, selection_);
  options.HtmlFile(html_path_);
  options.OutputFile("pgn", pgn_path_, "Write the studies, with tries and side lines");
  options.OutputFile("csv", csv_path_, "Write a row for each candidate");
}

absl::StatusOr<ReportParts> FamilyOutput::Parts(const Context& context) const {
  MINER_RETURN_IF_ERROR(CheckDistinctOutputs({pgn_path_, csv_path_, html_path_}));
  return ReportParts{.best_ideas = Prints() && !context.json(),
                     .rows = !csv_path_.empty() || (Prints() && context.json()),
                     .studies = !pgn_path_.empty(),
                     .page = !html_path_.empty()};
}

absl::Status FamilyOutput::Write(Context& context, const FamilyReport& report) const {
  if (report.lacks_details) {
    context.progress().Warn(
        "some tries, side lines or diagrams are left out, since their tables are not in the "
        "store; --solve adds them");
  }
  const auto view = [&] {
    return context.json() ? JsonText(FamilyJson(report.result, report.listing, report.novelty))
                          : FamilyText(report.result, report.listing, report.novelty);
  };
  return context.Deliver({{csv_path_, [&] { return FamilyCsv(report); }},
                          {pgn_path_, [&] { return FamilyPgn(report); }},
                          {html_path_, [&] { return FamilyHtml(report); }}},
                         view);
}

}  // namespace miner
