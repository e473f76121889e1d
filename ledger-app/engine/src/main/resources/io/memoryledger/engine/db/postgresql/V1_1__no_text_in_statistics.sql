-- The planner's statistics keep sample values, which would outlive an erasure.
ALTER TABLE contents ALTER COLUMN body SET STATISTICS 0;
