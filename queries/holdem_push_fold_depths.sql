-- Heads-up, what is the deepest stack at which each Hold'em hand pushes, or calls?
-- A hand counts where it goes all in at least half the time. The table ends at 25 big blinds.
-- The lists give all such stacks, since some hands push when deep and fold when shallower.
WITH given AS (SELECT coalesce(getvariable('ante'), '0')::VARCHAR AS ante_given),
    steps AS (
        SELECT hand_id, hand, decision, stack, frequency >= 0.5 AS all_in,
            -- It is the same all through a run of stacks with one action.
            2 * stack - row_number() OVER (PARTITION BY hand, decision, all_in ORDER BY stack) AS run
        FROM holdem_push_fold, given
        WHERE ante = CASE
            WHEN try_cast(ante_given AS DOUBLE) IN (SELECT ante FROM holdem_push_fold)
                THEN ante_given::DOUBLE
            ELSE error('ante must be 0, 0.1 or 0.125, not ''' || ante_given || '''.')
        END
    ),
    runs AS (
        SELECT hand_id, hand, decision, all_in, min(stack) AS low, max(stack) AS high,
            CASE WHEN low = high THEN printf('%g', low) ELSE printf('%g to %g', low, high) END AS stacks
        FROM steps
        GROUP BY hand_id, hand, decision, all_in, run
    )
SELECT hand,
    max(high) FILTER (all_in AND decision = 'sb_push') AS deepest_push,
    string_agg(stacks, ', ' ORDER BY low) FILTER (all_in AND decision = 'sb_push') AS pushes_at,
    max(high) FILTER (all_in AND decision = 'bb_call_sb') AS deepest_call,
    string_agg(stacks, ', ' ORDER BY low) FILTER (all_in AND decision = 'bb_call_sb') AS calls_at
FROM runs
GROUP BY hand_id, hand
ORDER BY deepest_push DESC, deepest_call DESC, hand_id DESC;
