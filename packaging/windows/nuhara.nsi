; Wraps the application into an installer for one user. `installer.py` runs it, and defines VERSION,
; APPLICATION (the folder that PyInstaller made), KILOBYTES, ICON and OUTPUT.

Unicode true
; Debian's NSIS can make a 64-bit installer, and Wine without its 32-bit half runs no other.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
SetCompressor /SOLID lzma
; Megabytes. The two programs hold the same modules, which a window this wide stores once.
SetCompressorDictSize 64

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Nuhara"
!define CLASSES "Software\Classes"

Name Nuhara
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Nuhara"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
BrandingText "Nuhara ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Nuhara ${VERSION} for you alone. It needs no \
  administrator.$\n$\nIf you have an earlier Nuhara, it is replaced. Your projects stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\nuharaw.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Nuhara will be removed. Your projects and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ForEachSuffix action
  !insertmacro ${action} .nuhara
  !insertmacro ${action} .nuhara-study
  !insertmacro ${action} .nuhara-packet
!macroend

!macro Claim suffix
  WriteRegStr HKCU "${CLASSES}\${suffix}" "" Nuhara.File
!macroend

!macro Disclaim suffix
  DeleteRegKey HKCU "${CLASSES}\${suffix}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

; A program that is running cannot be opened for writing.
!macro RequireClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Nuhara is open. Close it, and choose Retry." \
        /SD IDCANCEL IDCANCEL`
      Abort "Nuhara is open, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; Only what the installer made, since someone may have saved a project in this folder.
!macro RemoveApplication
  !insertmacro RequireClosed nuharaw.exe
  !insertmacro RequireClosed nuhara.exe
  ${If} ${FileExists} "$INSTDIR\nuhara.exe"
  ${OrIf} ${FileExists} "$INSTDIR\_internal\nuhara\*.*"
  ${OrIf} ${FileExists} "$INSTDIR\uninstall.exe"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\nuharaw.exe"
  Delete "$INSTDIR\nuhara.exe"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Nuhara needs 64-bit Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ; An earlier version's libraries must not mix with these.
  !insertmacro RemoveApplication
  SetOutPath "$INSTDIR"
  File /r "${APPLICATION}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath "$DOCUMENTS" ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\Nuhara.lnk" "$INSTDIR\nuharaw.exe"
  CreateShortcut "$SMPROGRAMS\Nuhara Command Prompt.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR;%PATH%"'

  !insertmacro ForEachSuffix Claim
  WriteRegStr HKCU "${CLASSES}\Nuhara.File" "" "Nuhara file"
  WriteRegStr HKCU "${CLASSES}\Nuhara.File\DefaultIcon" "" "$INSTDIR\nuharaw.exe,0"
  WriteRegStr HKCU "${CLASSES}\Nuhara.File\shell\open\command" "" '"$INSTDIR\nuharaw.exe" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Nuhara
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\nuharaw.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveApplication
  Delete "$SMPROGRAMS\Nuhara.lnk"
  Delete "$SMPROGRAMS\Nuhara Command Prompt.lnk"
  !insertmacro ForEachSuffix Disclaim
  DeleteRegKey HKCU "${CLASSES}\Nuhara.File"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro TellExplorer
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
