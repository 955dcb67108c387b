-- Heads-up at one stack, which Hold'em hands push, and which call?
-- The stack and the gains are in big blinds. A gain is that of going all in over folding.
-- Percentages: push, call
-- Signed: push_gain, call_gain
WITH given AS (
        SELECT coalesce(getvariable('stack'), '10')::VARCHAR AS stack_given,
            coalesce(getvariable('ante'), '0')::VARCHAR AS ante_given
    ),
    chosen AS (
        SELECT CASE
                WHEN try_cast(stack_given AS DOUBLE) IN (SELECT stack FROM holdem_push_fold)
                    THEN stack_given::DOUBLE
                ELSE error('stack must be from 1.5 to 25, by halves, not ''' || stack_given
                    || '''. `pokertables push-fold` solves any stacks.')
            END AS stack,
            CASE
                WHEN try_cast(ante_given AS DOUBLE) IN (SELECT ante FROM holdem_push_fold)
                    THEN ante_given::DOUBLE
                ELSE error('ante must be 0, 0.1 or 0.125, not ''' || ante_given
                    || '''. `pokertables push-fold` solves any ante.')
            END AS ante
        FROM given
    )
SELECT hand, sb.frequency AS push, round(sb.gain, 4) AS push_gain,
    bb.frequency AS call, round(bb.gain, 4) AS call_gain
FROM chosen
JOIN holdem_push_fold AS sb USING (stack, ante)
JOIN holdem_push_fold AS bb USING (stack, ante, hand)
WHERE sb.decision = 'sb_push' AND bb.decision = 'bb_call_sb'
ORDER BY sb.gain DESC, hand;
