"""Everything that is wrong with a campaign or a pack."""

from pathlib import Path

from prepkit.campaign.campaign import SETTINGS, Campaign
from prepkit.campaign.options import check_letters, design_of, handout_systems
from prepkit.campaign.savefile import REGION
from prepkit.packs.faults import faults
from prepkit.packs.lint import contradictions
from prepkit.packs.load import files_in, layered, read_files


def _pack_problems(folders: list[Path]) -> list[str]:
    sources, problems = read_files(path for folder in folders for path in files_in(folder))
    pack = layered(sources)
    return problems + faults(sources, pack) + contradictions(sources, pack)


def check_folder(folder: Path) -> tuple[list[str], list[str]]:
    """Its problems, and what else its owner should know."""
    if not folder.is_dir():
        return [f"{folder}: no such campaign or pack folder."], []
    if not (folder / REGION).exists() and not (folder / SETTINGS).exists():
        return _pack_problems([folder]), []
    campaign = Campaign.open(folder)
    check_letters(campaign, design_of(campaign, campaign.settings.print))
    handout_systems(campaign)
    present = [pack for pack in campaign.pack_folders if pack.is_dir()]
    gone = [
        f"The pack {pack} is gone. The campaign still prints, but cannot be rerolled or extended."
        for pack in campaign.pack_folders
        if pack not in present
    ]
    problems = campaign.problems + campaign.unapplied + (_pack_problems(present) if present else [])
    return list(dict.fromkeys(problems)), campaign.notices + gone
