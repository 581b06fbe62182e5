//! typescript
