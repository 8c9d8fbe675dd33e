; Runs the ops of OPS.BIN on a DOS machine, and writes AX, BX, CX and DX after each to GOT.BIN.
; An op is six words (kind, AX, BX, CX, DX, length) and that many bytes, which ES:DX and ES:BP can point at.

        org 100h
        mov ax, 3D00h
        mov dx, ops_name
        int 21h
        mov [ops], ax
        mov ah, 3Ch
        xor cx, cx
        mov dx, got_name
        int 21h
        mov [got], ax

next:   mov dx, op
        mov cx, 12
        call take
        test ax, ax
        jz done
        mov dx, table
        mov cx, [op + 10]
        call take
        push ds
        pop es
        mov bp, table
        mov si, [op]
        add si, si
        mov ax, [op + 2]
        mov bx, [op + 4]
        mov cx, [op + 6]
        mov dx, [op + 8]
        call [kinds + si]
        mov [op + 2], ax
        mov [op + 4], bx
        mov [op + 6], cx
        mov [op + 8], dx
        mov ah, 40h
        mov bx, [got]
        mov cx, 8
        mov dx, op + 2
        int 21h
        jmp next

done:   mov ax, 4C00h
        int 21h

take:   mov ah, 3Fh
        mov bx, [ops]
        int 21h
        ret

; A000h, or B800h in text mode.
window: xor si, si
        mov es, si
        mov si, 0A000h
        cmp byte [es:449h], 3
        jne .set
        mov si, 0B800h
.set:   mov es, si
        ret

port_out:   out dx, al
            ret
port_in:    in al, dx
            ret
write:      call window
            mov [es:bx], al
            ret
read:       call window
            mov al, [es:bx]
            ret
video:      int 10h
            ret
mouse:      int 33h
            ret

kinds       dw port_out, port_in, write, read, video, mouse
ops_name    db "OPS.BIN", 0
got_name    db "GOT.BIN", 0
ops         dw 0
got         dw 0
op          times 6 dw 0
table       equ 1000h
