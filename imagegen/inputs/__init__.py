"""Whatever describes builds, read as builds."""
