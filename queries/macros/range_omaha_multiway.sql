-- Lets omaha_range() read 15%6h. It works without this file, before the simulations end.
-- Needs: omaha_hands, omaha_multiway

CREATE OR REPLACE MACRO _omaha_top_shares(_pt_wanted) AS TABLE
FROM _top_shares_by_opponents('omaha_hands', 'omaha_multiway', _pt_wanted);
