package plan

import "sync"

// scratch lends working memory from one plan to the next. On a large Service, collecting it each time costs more than the planning.
type scratch[T row | client | claim | int32] struct{ pool sync.Pool }

var (
	scratchRows    scratch[row]
	scratchClients scratch[client]
	scratchClaims  scratch[claim]
	scratchCounts  scratch[int32]
)

// borrow returns size zero values.
func (s *scratch[T]) borrow(size int) []T {
	if spare, ok := s.pool.Get().(*[]T); ok && cap(*spare) >= size {
		items := (*spare)[:size]
		clear(items)
		return items
	}
	return make([]T, size)
}

// giveBack takes memory that nothing refers to any more.
func (s *scratch[T]) giveBack(items []T) {
	if cap(items) > 0 {
		s.pool.Put(&items)
	}
}
