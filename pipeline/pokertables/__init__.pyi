# The public names. lazy_loader reads them from here, and needs relative imports.
# ruff: noqa: TID252
from .api.arrays import combo_ids as combo_ids
from .api.arrays import hand_ids as hand_ids
from .api.arrays import low_strengths as low_strengths
from .api.arrays import strengths as strengths
from .api.building import build as build
from .api.building import clean as clean
from .api.building import list_tables as list_tables
from .api.building import verify as verify
from .api.by_flop import equity_by_flop as equity_by_flop
from .api.calc import at_least_once as at_least_once
from .api.calc import combinations as combinations
from .api.calc import draw_odds as draw_odds
from .api.calc import expected_value as expected_value
from .api.calc import factorial as factorial
from .api.calc import odds as odds
from .api.calc import permutations as permutations
from .api.equities import equities as equities
from .api.equity import equity as equity
from .api.equity import equity_by_card as equity_by_card
from .api.equity import equity_by_hand as equity_by_hand
from .api.evaluating import evaluate as evaluate
from .api.evaluating import showdown as showdown
from .api.hands import hand as hand
from .api.hands import hands as hands
from .api.hands import range_profile as range_profile
from .api.hits import hits as hits
from .api.queries import query as query
from .api.ranges import combos as combos
from .api.ranges import parse_range as parse_range
from .api.ranges import read_range as read_range
from .api.simulate import simulate as simulate
from .api.streets import combo_equities as combo_equities
from .api.streets import equity_histograms as equity_histograms
from .api.streets import state_ids as state_ids
from .api.top import top as top
from .api.tournaments import icm as icm
from .api.tournaments import push_fold as push_fold
from .built.connection import connect as connect
from .built.connection import load as load
from .built.connection import scan as scan
from .errors import PokerTablesError as PokerTablesError
from .ranges.range import Range as Range

__version__: str
