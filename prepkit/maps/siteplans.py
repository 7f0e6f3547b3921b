"""The plan that goes with a site's key."""

from prepkit.editions.entries import KeyEntry, SiteEntry
from prepkit.editions.gm import Book
from prepkit.grid import ROOT3
from prepkit.maps.floorplan import floor_plan, room_for
from prepkit.maps.picture import Picture
from prepkit.maps.townplan import town_plan

TOWN_SIDE, HOME_SIDE = 62, 92


def _side(site: SiteEntry) -> float:
    return HOME_SIDE if site.spread else TOWN_SIDE


def plan_size(site: SiteEntry) -> tuple[float, float]:
    return room_for(site.plan) if site.plan else (2 * _side(site) + 2, ROOT3 * _side(site) + 2)


def site_plan(book: Book, entry: KeyEntry, *, players: bool = False) -> Picture | None:
    site, chart = entry.site, book.chart
    if site and site.plan:
        return floor_plan(site.plan, f"{chart.art} {entry.at.key}", players=players)
    if site and site.population:
        return town_plan(
            chart,
            chart.tiles[entry.at],
            site.population,
            () if players else site.waters,
            _side(site),
        )
    return None
