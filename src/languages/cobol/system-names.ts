// What comes with z/OS, CICS, Db2, IMS, MQ or a compiler. They are only tried when the repository has no such name.

export const isSystemCopybook = (name: string): boolean =>
  /^(DFH\w+|SQL[CD]A|ORACA|CMQ\w+|CEE\w+|IGZ\w+|DLIUIB|DLIAIB|JNI|SCREENIO)(\.CPY)?$/.test(name);

export const isSystemProcedure = (name: string): boolean =>
  /^(IGYW\w+|DFH\w+|DSNH\w+|DSNUPROC|ASMA\w+|DLIBATCH|IMSBATCH)$/.test(name);

export const isSystemProgram = (name: string): boolean =>
  /^((CEE|DFH|DSN|DFS|IEB|IEF|IEH|IEW|IKJ|IGY|IGZ|ICE|BPX|CSQ|EZA|ILBO|IRX|ASMA|CBL_|C\$)[\w$]*|MQ(CONNX?|DISC|OPEN|CLOSE|GET|PUT1?|INQ|SET|CMIT|BACK|SUB)|(CBL|AIB)TDLI|IDCAMS|(DF|SYNC)?SORT|ADRDSSU|HEWL|SDSF|FTP|SYSTEM)$/.test(
    name,
  );
