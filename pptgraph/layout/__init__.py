"""From a slide and a theme to placed shapes. Pure: it needs no fonts and no office suite."""
