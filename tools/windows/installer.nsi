; Installs situcrete for one user, with no administrator. build.py defines the names in capitals.
; The projects are in $LOCALAPPDATA\situcrete, which nothing here touches.

Target amd64-unicode
SetCompressor zlib ; quick enough that every test can build the very file that users get
RequestExecutionLevel user
ManifestDPIAware true
Name "situcrete ${VERSION}"
OutFile "${DOWNLOAD}"
BrandingText " "

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define HOME "$LOCALAPPDATA\Programs\situcrete"
!define COMMAND "${HOME}\bin\situcrete.exe"
!define ICON "${HOME}\situcrete.ico"
!define MENU "$SMPROGRAMS\situcrete"
!define EXAMPLES "$DOCUMENTS\situcrete examples"
!define REGISTERED "Software\Microsoft\Windows\CurrentVersion\Uninstall\situcrete"

!define MUI_ICON "${PROGRAM}/situcrete.ico"
!define MUI_UNICON "${PROGRAM}/situcrete.ico"
!define MUI_WELCOMEPAGE_TEXT "situcrete will be installed for you alone. It needs no administrator and no \
  internet connection.$\n$\nIt replaces any earlier version, and keeps your projects."
!define MUI_FINISHPAGE_RUN "${COMMAND}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "app"
!define MUI_FINISHPAGE_RUN_TEXT "Open situcrete now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "situcrete will be removed. Your projects stay in $LOCALAPPDATA\situcrete."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing. To go on would leave half of it behind.
!macro RemoveProgram
  ${DoWhile} ${FileExists} "${HOME}\python\python.exe"
    ClearErrors
    FileOpen $0 "${HOME}\python\python.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "situcrete is running. Close its black window, then press Retry." /SD IDCANCEL IDCANCEL`
      Abort "situcrete is running, so nothing was changed."
    ${EndIf}
  ${Loop}
  RMDir /r "${HOME}\python"
  RMDir /r "${HOME}\bin"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "situcrete needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
  StrCpy $INSTDIR "${HOME}"
  InitPluginsDir
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "${HOME}"
  File /r "${PROGRAM}/*"
  WriteUninstaller "${HOME}\uninstall.exe"

  WriteRegStr HKCU "${REGISTERED}" DisplayName "situcrete"
  WriteRegStr HKCU "${REGISTERED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${REGISTERED}" DisplayIcon "${ICON}"
  WriteRegStr HKCU "${REGISTERED}" UninstallString '"${HOME}\uninstall.exe"'
  WriteRegDWORD HKCU "${REGISTERED}" NoModify 1
  WriteRegDWORD HKCU "${REGISTERED}" NoRepair 1

  ; The shortcuts start in this folder, so that nobody saves work among the program's files.
  SetOutPath "$DOCUMENTS"
  CreateDirectory "${MENU}"
  CreateShortcut "$DESKTOP\situcrete.lnk" "${COMMAND}" "app" "${ICON}"
  CreateShortcut "${MENU}\situcrete.lnk" "${COMMAND}" "app" "${ICON}"
  CreateShortcut "${MENU}\situcrete manual.lnk" "${HOME}\python\Lib\site-packages\situcrete\web\manual\index.html"
  CreateShortcut "${MENU}\situcrete command prompt.lnk" "$SYSDIR\cmd.exe" '/k set "PATH=${HOME}\bin;%PATH%"'

  ; The first run compiles the libraries, which would otherwise make the first report slow.
  DetailPrint "Trying an example. This can take a minute."
  nsExec::ExecToLog '"${COMMAND}" assess --example --report "$PLUGINSDIR\example.pdf"'
  Pop $0
  ${If} $0 != 0
    SetDetailsView show
    Abort "situcrete is installed but does not run. Ask your IT department whether they block it."
  ${EndIf}

  ; People fill these in, so they count as the user's own: none is ever replaced or removed.
  nsExec::ExecToLog '"${COMMAND}" examples "${EXAMPLES}"'
  CreateShortcut "${MENU}\situcrete examples.lnk" "${EXAMPLES}"
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$DESKTOP\situcrete.lnk"
  Delete "${MENU}\situcrete*.lnk"
  RMDir "${MENU}"
  Delete "${ICON}"
  Delete "${HOME}\LICENSE.txt"
  Delete "${HOME}\uninstall.exe"
  RMDir "${HOME}"
  DeleteRegKey HKCU "${REGISTERED}"
SectionEnd
