package fair

import "runtime"

// Background lets work that is not urgent compute on all processors but one. Go has no priorities, so a pod's change
// would otherwise wait behind every busy worker, at each step from the watch to the write.
type Background chan struct{}

// NewBackground has one turn even on a lone processor.
func NewBackground() Background { return make(Background, max(1, runtime.GOMAXPROCS(0)-1)) }

// Do waits for a turn. compute must make no request, except through Pause.
func (b Background) Do(compute func()) {
	b <- struct{}{}
	defer func() { <-b }()
	compute()
}

// Pause is for a request inside Do. It gives up the turn until that is answered.
func (b Background) Pause(request func()) {
	<-b
	defer func() { b <- struct{}{} }()
	request()
}
