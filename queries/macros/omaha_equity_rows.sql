-- Gives the macros of omaha_equity.sql their rows.
-- Needs: omaha_matchups

CREATE OR REPLACE MACRO _omaha_matchups() AS TABLE FROM omaha_matchups;
