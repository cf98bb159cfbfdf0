#include "workbench/requests/family_fields.h"

#include <algorithm>

#include "chess/notation/gbr.h"
#include "miner/family/family_options.h"

namespace miner {

FamilyForm FamilyForm::Of(const Family& family) {
  const PawnFiles& files = family.pawn_files;
  const bool is_implied =
      files.kind == PawnFiles::Kind::kListed && PawnFilesText(files) == files.facing;
  return {family.material, family, is_implied ? "" : files.facing};
}

void FamilyForm::Declare(FieldTable& table) {
  table.Parsed("material", "M", material, ParseMaterial, std::mem_fn(&Material::Name),
               "The men: KPPKPP, KPPvKPP, or a GBR code such as 0000.22");
  table.Parsed("pawns_files", "FILES", constraints.pawn_files, ParsePawnFiles, PawnFilesText,
               "same: pawns face each other in pairs; bd: on just these files; ac:bc: White's "
               "files, then Black's; different: no file has pawns of both colours");
  table.Parsed("facing", "FILES", facing, ParseFileLetters, std::identity(),
               "On each of these files a White pawn has a Black one further up");
  table
      .List("fix", "MAN=SQUARES", constraints.fixes, ParseFix, FixText,
            "Keep one man to some squares: wK=g1, bP=c7,c6, wR=a, wP=5, wN=a1-d4, wB=light; may be "
            "repeated")
      .name_of_list = "fixes";
  table.Choice("bishops", constraints.bishops,
               {{"opposite", Bishops::kOpposite}, {"same", Bishops::kSame}},
               "The square colours of two bishops");
  table.Flag("no_passed_pawns", constraints.no_passed_pawns, "No pawn is passed");
  table.Flag("no_blocked_pawns", constraints.no_blocked_pawns, "No two pawns stand head to head");
  table.Flag("no_check", constraints.no_check, "The side to move is not in check");
}

void FamilyForm::DeclareSideToMove(FieldTable& table) {
  table.Choice("to_move", constraints.to_move, {{"white", Color::kWhite}, {"black", Color::kBlack}},
               "The side to move (default: white)");
}

Family FamilyForm::Get() const {
  Family family = constraints;
  family.material = material.value_or(Material());
  std::string& files = family.pawn_files.facing;
  files += facing;
  std::sort(files.begin(), files.end());
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return family;
}

std::string FamilyArguments(const Family& family) {
  std::array forms = {FamilyForm::Of(family), FamilyForm()};
  std::array<FieldTable, 2> tables;
  for (std::size_t i = 0; i < forms.size(); ++i) {
    forms[i].Declare(tables[i]);
    forms[i].DeclareSideToMove(tables[i]);
  }
  return tables[0].Arguments(tables[1]).substr(1);
}

void DeclareCounting(FieldTable& table, Counting& counting) {
  table.Choice("count", counting.convention, kAllConventions, ConventionName,
               "classes: mirror images and rotations count once (default); full: every position; "
               "triangle: the Black king on ten squares");
  table.Flag("label_like_men", counting.label_like_men,
             "Tell like men apart, as the Syzygy statistics do");
  table.Number("reachable", counting.reachable_plies,
               "Leave out positions with no legal history of N plies", 0, kMaxHistoryPlies);
}

}  // namespace miner
