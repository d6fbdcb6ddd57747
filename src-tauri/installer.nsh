; Each connected agent keeps clarify.exe running, and the installer stops only the window.
; Windows lets a running program be renamed, though not replaced.
!macro NSIS_HOOK_PREINSTALL
  Delete "$INSTDIR\clarify-*.old"
  Push $0
  System::Call "kernel32::GetTickCount() i .r0"
  Rename "$INSTDIR\clarify.exe" "$INSTDIR\clarify-$0.old"
  Pop $0
!macroend

!macro NSIS_HOOK_PREUNINSTALL
  Delete "$INSTDIR\clarify-*.old"
!macroend
