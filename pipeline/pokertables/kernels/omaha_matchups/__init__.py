"""Exact heads-up preflop results of four-card hands, with no board dealt.

At most one suit can make a flush. So a matchup is its result with suits ignored, plus a change for
each suit, which depends only on the ranks that each player holds in that suit. Both are counted
once for a pair of rank multisets, and then serve every way to suit them.

- `sides` groups a player's combos by their ranks.
- `suit_blind` counts results with suits ignored.
- `flushes` and `straight_flushes` find what one suit changes.
- `meeting` runs those steps for one multiset against a side.
- `totals` adds up its combos by hand, and `weighted` by a range's weights.
"""
