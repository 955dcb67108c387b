-- Checks on calculator arguments. Each gives its argument back, or an error that quotes it.
--
-- In all the macro files, a name that starts with an underscore is private. Lambda variables and
-- private parameters start with _pt_, since a macro would capture a caller's column of that name.

-- DuckDB 1.x cannot run a stored if().
CREATE MACRO _if(_pt_condition, _pt_then, _pt_else) AS
    CASE WHEN _pt_condition THEN _pt_then ELSE _pt_else END;

CREATE MACRO _refuse(_pt_name, _pt_wanted, _pt_value) AS
    error(concat(_pt_name, ' must be ', _pt_wanted, ', not ''', _pt_value, '''.'));

CREATE MACRO _whole(_pt_name, _pt_value) AS CASE
    WHEN _pt_value IS NULL THEN NULL
    WHEN try_cast(_pt_value AS DOUBLE) BETWEEN 0 AND 1e15 AND try_cast(_pt_value AS DOUBLE) % 1 = 0
        THEN _pt_value::DOUBLE::BIGINT
    ELSE _refuse(_pt_name, 'a whole number from 0 to 10^15', _pt_value)
END;

CREATE MACRO _chance(_pt_name, _pt_value) AS CASE
    WHEN _pt_value IS NULL OR try_cast(_pt_value AS DOUBLE) BETWEEN 0 AND 1 THEN _pt_value::DOUBLE
    ELSE _refuse(_pt_name, 'from 0 to 1, such as 0.25', _pt_value)
END;

CREATE MACRO _amount(_pt_name, _pt_value) AS CASE
    WHEN _pt_value IS NULL OR try_cast(_pt_value AS DOUBLE) BETWEEN 0 AND 1e300 THEN _pt_value::DOUBLE
    ELSE _refuse(_pt_name, 'a number of 0 or more', _pt_value)
END;
