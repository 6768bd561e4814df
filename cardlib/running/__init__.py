"""Long work: the referee, the guard on students' code, and steps that can be stopped."""
