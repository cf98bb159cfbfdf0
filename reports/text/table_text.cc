#include "reports/text/table_text.h"

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "reports/text/layout.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

std::string HoldsText(const TableKind& kind) {
  return kind.metric == Metric::kResult ? "results" : MetricLabel(kind.metric, kind.rules);
}

std::string DamagedFilesText(std::span<const DamagedFile> files) {
  std::string text;
  for (const DamagedFile& file : files) {
    absl::StrAppend(&text, "Unusable: ", file.path.string(), ": ", file.cause, "\n");
  }
  return text;
}

}  // namespace

std::string SolveText(const SolveSummary& summary) {
  const std::string name = absl::StrCat(summary.kind.material.Name(), ", ", HoldsText(summary.kind),
                                        ", rules ", RulesName(summary.kind.rules));
  if (summary.solved_slices == 0) return name + ": already in the store.\n";
  return absl::StrCat(name, ": solved ", Counted(summary.solved_slices, "slice"), " (",
                      Counted(summary.cost.tiles_to_solve, "tile"), ") in ",
                      DurationText(summary.seconds), ".\n");
}

std::string TablesText(const TableList& list) {
  const auto& [data_dir, tables, bounds, store] = list;
  const std::string rest =
      absl::StrCat(bounds.empty() ? ""
                                  : absl::StrCat("Bounds: ", Counted(bounds.size(), "file"), ", ",
                                                 BytesText(list.BytesOfBounds()), "\n"),
                   tables.empty() && bounds.empty() ? "" : StoreText(store),
                   DamagedFilesText(list.UnreadableFiles()));
  if (tables.empty()) return absl::StrCat("No such tables in ", data_dir.string(), ".\n", rest);
  std::vector<TextLines> rows = {{"Material", "Rules", "Holds", "Slices", "Files", "Size"}};
  for (const StoredTable& table : tables) {
    rows.push_back({table.kind.material.Name(), RulesName(table.kind.rules), HoldsText(table.kind),
                    WithSeparators(table.Slices().size()), WithSeparators(table.files.size()),
                    BytesText(table.Bytes())});
  }
  return absl::StrCat(Paragraph(Columns(rows, "lllrrr")), "\n", Counted(tables.size(), "table"),
                      ", ", BytesText(list.Bytes()), ", in ", data_dir.string(), "\n", rest);
}

std::string StoreText(const StoreState& store) {
  if (!store.limit.ok())
    return absl::StrCat("The store has no limit for now: ", store.limit.status().message(), ".\n");
  const std::string size = BytesText(store.size.kept + store.size.droppable);
  if (*store.limit == kNoStoreLimit)
    return absl::StrCat("The store takes ", size, ", and has no limit.\n");
  return absl::StrCat(
      store.dropped > 0 ? absl::StrCat("Dropped ", BytesText(store.dropped), ". ") : "",
      "The store takes ", size, ", and its limit is ", BytesText(*store.limit), ".\n",
      BytesText(store.size.droppable),
      " of it may be dropped. Tables from `miner solve`, or from an earlier release, stay.\n");
}

std::string PrunedText(const Pruned& pruned) {
  return absl::StrCat("Removed ", Counted(pruned.files, "file"), ", ", BytesText(pruned.bytes),
                      ".\n");
}

std::string TableVerificationText(const Verification& verification) {
  std::string text = DamagedFilesText(verification.damaged_files);
  for (const WrongValue& wrong : verification.examples) {
    absl::StrAppend(&text, "Wrong: ", ToFen(wrong.position), " is stored as ",
                    ValueText(wrong.stored, wrong.metric, wrong.rules), "; its moves give ",
                    ValueText(wrong.by_successors, wrong.metric, wrong.rules), "\n");
  }
  if (verification.unsupported_bounds > 0) {
    absl::StrAppend(&text, "Not confirmed: ", Counted(verification.unsupported_bounds, "bound"),
                    ", which the tables now below them neither support nor contradict\n");
  }
  return absl::StrCat(text, "Checked ", Counted(verification.files, "file"), " and ",
                      Counted(verification.positions, "position"), " of ",
                      Counted(verification.slices, "slice"), ": ",
                      Counted(verification.damaged_files.size(), "unusable file"), ", ",
                      Counted(verification.wrong_values, "wrong value"), ".\n");
}

}  // namespace miner
