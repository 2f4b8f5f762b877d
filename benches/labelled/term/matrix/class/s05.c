#include <stdio.h>
int main(){
  int a[5][5],r,c,i,j,s,diff=0;
  printf("Rows and colums (1-5): ");
  scanf("%d %d",&r,&c);
  if(r<1||c<1||r>5||c>5){ printf("Invalid size!\n"); return 0; }
  printf("Enter the values\n");
  for(i=0;i<r;i++) for(j=0;j<c;j++) scanf("%d",&a[i][j]);
  printf("Row sums:");
  for(i=0;i<r;i++){
    for(s=0,j=0;j<c;j++) s+=a[i][j];
    printf(" %d",s);
  }
  printf("\nColum sums:");
  for(j=0;j<c;j++){
    for(s=0,i=0;i<r;i++) s+=a[i][j];
    printf(" %d",s);
  }
  printf("\nTranspose:\n");
  for(j=0;j<c;j++){
    for(i=0;i<r;i++) printf("%5d",a[i][j]);
    printf("\n");
  }
  if(r!=c) diff=1;
  else for(i=0;i<r;i++) for(j=0;j<c;j++) if(a[i][j]!=a[j][i]) diff++;
  if(diff) printf("The matrix is not symetric\n");
  else printf("The matrix is symetric\n");
}
