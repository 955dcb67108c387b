-- Lets holdem_range() read 15%6h. It works without this file, before the simulations end.
-- Needs: holdem_hands, holdem_multiway

CREATE OR REPLACE MACRO _holdem_top_shares(_pt_wanted) AS TABLE
FROM _top_shares_by_opponents('holdem_hands', 'holdem_multiway', _pt_wanted);
