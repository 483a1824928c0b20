package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// Loopback is the address that servers listen on unless told otherwise.
const Loopback = "127.0.0.1"

var givenPorts sync.Map

// FreePort returns a TCP port that nothing uses and that it has not returned before. The port is below
// the kernel's ephemeral range, so no outgoing connection can take it while its server restarts.
func FreePort(ctx context.Context) (int, error) {
	const lowest, count = 15000, 15000
	for range 1000 {
		port := lowest + rand.IntN(count)
		if _, given := givenPorts.LoadOrStore(port, true); given {
			continue
		}
		if listener, err := new(net.ListenConfig).Listen(ctx, "tcp", hostPort("", port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, errors.New("no free port between 15000 and 30000")
}

// FreeAddress returns a FreePort on Loopback, as host and port.
func FreeAddress(ctx context.Context) (string, error) {
	port, err := FreePort(ctx)
	return hostPort(Loopback, port), err
}

func freePorts(ctx context.Context, ports ...*int) (err error) {
	for _, port := range ports {
		if *port, err = FreePort(ctx); err != nil {
			return err
		}
	}
	return nil
}

func hostPort(host string, port int) string { return net.JoinHostPort(host, strconv.Itoa(port)) }
