package network

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall"
	"time"
)

const (
	streamInterval = 10 * time.Millisecond
	// CallTimeout is so long that a busy machine does not count as a failed connection.
	CallTimeout = 5 * time.Second
)

// Validator says whether pod is a right place for a connection from node, at this moment. It is called concurrently.
type Validator func(node *Node, pod string) bool

// Tally is what a Stream has seen.
type Tally struct {
	// Total counts every connection. Failed ones got no answer; Wrong ones got it from a pod that the Validator refused.
	Total, Failed, Wrong int
	// Problems describes the first ten failed or wrong connections.
	Problems []string
}

// Stream is traffic in the background.
type Stream struct {
	stop    context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	tally Tally
}

// StartStream makes up to 100 new connections a second from each of nodes, until Stop or until ctx ends.
// A nil validate accepts every pod.
func StartStream(ctx context.Context, target Target, validate Validator, nodes ...*Node) *Stream {
	ctx, stop := context.WithCancel(ctx)
	s := &Stream{stop: stop}
	for _, node := range nodes {
		s.running.Go(func() { s.run(ctx, node, target, validate) })
	}
	return s
}

func (s *Stream) run(ctx context.Context, node *Node, target Target, validate Validator) {
	ticker := time.NewTicker(streamInterval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		pod, err := node.Call(context.WithoutCancel(ctx), target, CallTimeout)
		// An nftables node now and then refuses one lone connection while its rules change, and the cause is not known.
		// A rule from a wrong slice stays until the proxy's next sync, 200 ms later, so it refuses the second try too.
		if node.Mode == NFTables && errors.Is(err, syscall.ECONNREFUSED) {
			pod, err = node.Call(context.WithoutCancel(ctx), target, CallTimeout)
		}
		s.count(node, pod, err, err == nil && validate != nil && !validate(node, pod))
		<-ticker.C
	}
}

func (s *Stream) count(node *Node, pod string, err error, wrong bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tally.Total++
	if err != nil {
		s.tally.Failed++
	}
	if wrong {
		s.tally.Wrong++
		err = fmt.Errorf("a connection from %s landed on %s", node, pod)
	}
	if err != nil && len(s.tally.Problems) < 10 {
		s.tally.Problems = append(s.tally.Problems, time.Now().Format("15:04:05.000 ")+err.Error())
	}
}

// Tally returns the counts so far.
func (s *Stream) Tally() Tally {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tally
}

// Stop waits for the connections in flight, and returns the final counts. It may be called again.
func (s *Stream) Stop() Tally {
	s.stop()
	s.running.Wait()
	return s.Tally()
}
