package network

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"sync"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
)

// podPorts are the ports on which every pod answers, in TCP and UDP.
var podPorts = []int{build.PodPort, 53}

var podRange4, podRange6 = netip.MustParsePrefix(cluster.PodCIDR4), netip.MustParsePrefix(cluster.PodCIDR6)

// pods stands in for every pod: it answers each connection or datagram with the address that was called.
type pods struct {
	sockets  []io.Closer
	silenced sync.Map
}

func answerForPods(ctx context.Context, dualStack bool) (*pods, error) {
	p := &pods{}
	for _, port := range podPorts {
		if err := p.listen(ctx, fmt.Sprint(":", port), dualStack); err != nil {
			p.close()
			return nil, err
		}
	}
	return p, nil
}

func (p *pods) listen(ctx context.Context, address string, dualStack bool) error {
	var config net.ListenConfig
	tcp, err := config.Listen(ctx, "tcp", address)
	if err != nil {
		return err
	}
	p.sockets = append(p.sockets, tcp)
	go p.serveTCP(tcp)

	udp4, err := config.ListenPacket(ctx, "udp4", address)
	if err != nil {
		return err
	}
	p.sockets = append(p.sockets, udp4)
	conn4 := ipv4.NewPacketConn(udp4)
	if err := conn4.SetControlMessage(ipv4.FlagDst, true); err != nil {
		return err
	}
	go p.serveUDP4(conn4)
	if !dualStack {
		return nil
	}

	udp6, err := config.ListenPacket(ctx, "udp6", address)
	if err != nil {
		return err
	}
	p.sockets = append(p.sockets, udp6)
	conn6 := ipv6.NewPacketConn(udp6)
	if err := conn6.SetControlMessage(ipv6.FlagDst, true); err != nil {
		return err
	}
	go p.serveUDP6(conn6)
	return nil
}

// answer is empty unless a live pod has the called address.
func (p *pods) answer(called net.IP) []byte {
	address, _ := netip.AddrFromSlice(called)
	address = address.Unmap()
	if _, silenced := p.silenced.Load(address); silenced || !podRange4.Contains(address) && !podRange6.Contains(address) {
		return nil
	}
	return []byte(address.String())
}

func (p *pods) serveTCP(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		if called, ok := conn.LocalAddr().(*net.TCPAddr); ok {
			_, _ = conn.Write(p.answer(called.IP))
		}
		_ = conn.Close()
	}
}

// serveUDP4 replies from the called address, or the node could not translate the reply back.
func (p *pods) serveUDP4(conn *ipv4.PacketConn) {
	for query := make([]byte, 1); ; {
		_, control, client, err := conn.ReadFrom(query)
		if err != nil {
			return
		}
		_, _ = conn.WriteTo(p.answer(control.Dst), &ipv4.ControlMessage{Src: control.Dst}, client)
	}
}

func (p *pods) serveUDP6(conn *ipv6.PacketConn) {
	for query := make([]byte, 1); ; {
		_, control, client, err := conn.ReadFrom(query)
		if err != nil {
			return
		}
		_, _ = conn.WriteTo(p.answer(control.Dst), &ipv6.ControlMessage{Src: control.Dst}, client)
	}
}

func (p *pods) close() {
	for _, socket := range p.sockets {
		_ = socket.Close()
	}
}
