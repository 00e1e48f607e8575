-- The agents that an agent's key may act as besides its own, as a JSON list.
ALTER TABLE tollbar_keys ADD COLUMN may_act_as TEXT NOT NULL DEFAULT '[]';

-- The groups of a reviewer's key, as a JSON list.
ALTER TABLE tollbar_keys ADD COLUMN reviewer_groups TEXT NOT NULL DEFAULT '[]';
