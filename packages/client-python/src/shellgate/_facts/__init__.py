"""Tells a gate on another machine what it cannot see. It mirrors `packages/client/src/facts`."""
